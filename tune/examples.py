"""Seeded training examples: a prompt, and an answer that marks each statistic with a call."""

import random
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from tune.figures import WORDING, Measure, Place, Snapshot, read_measures, read_snapshot

PHRASES: dict[str, Any] = tomllib.loads((WORDING / "phrases.toml").read_text(encoding="utf-8"))
NO_STATISTIC: dict[str, Any] = tomllib.loads((WORDING / "no_statistic.toml").read_text(encoding="utf-8"))
LOOKUP = "what {is} the {measure} {of} {place}{when}?"
PLACE_WEIGHTS = {"Country": 54, "State": 11, "County": 6, "City": 11, "other": 13, "alias": 5}
TENSE = re.compile(r"<([^<>/]*)/([^<>]*)>")


@dataclass(frozen=True)
class Example:
    prompt: str
    answer: str


@dataclass(frozen=True)
class Subject:
    """What one figure is about."""

    measure: Measure
    place: Place
    year: int | None

    def fill(self, template: str, *calls: str, **words: object) -> str:
        was = "were" if self.measure.plural else "was"
        now = "are" if self.measure.plural else "is"
        fields = {
            "measure": self.measure.name,
            "of": self.measure.preposition,
            "it": "they" if self.measure.plural else "it",
            "is": was if self.year else now,
            "was": was,
            "place": with_article(self.place),
            "bare_place": bare(self.place),
            "year": self.year or "",
            "when": f" in {self.year}" if self.year else "",
        }
        return self.tense(template).format(*calls, **fields, **words).strip()

    def tense(self, template: str) -> str:
        return TENSE.sub(r"\2" if self.year else r"\1", template)


def bare(place: Place) -> str:
    return place.name.removeprefix("the ")


def with_article(place: Place) -> str:
    needs_one = set(place.name.split()) & set(PHRASES["with_article"])
    return f"the {bare(place)}" if needs_one else place.name


class Writer:
    """Writes examples; each kind of question is a method."""

    def __init__(self, snapshot: Snapshot, measures: dict[str, Measure], seed: int) -> None:
        self.snapshot = snapshot
        self.measures = measures
        self.rng = random.Random(seed)
        self.places = snapshot.places | {
            "other": [Place(name) for name in PHRASES["other_places"]],
            "alias": [Place(name, dcid) for name, dcid in PHRASES["aliases"].items()],
        }
        # Large places are asked about more often.
        self.weights = {
            kind: list(accumulate(max(place.population, 1) ** 0.4 for place in self.places[kind]))
            for kind in PLACE_WEIGHTS
        }

    def example(self) -> Example:
        kinds: dict[Callable[[], Example], float] = {
            self.single: 32,
            self.unnamed: 7,
            self.share: 5,
            self.count: 5,
            self.two_places: 9,
            self.three_places: 2,
            self.two_measures: 7,
            self.trend: 5,
            self.since: 2.5,
            self.history: 2,
            self.overview: 6,
            self.unanswerable: 3,
            self.no_statistic: 10,
            self.markup: 4.5,
        }
        return self.rng.choices(list(kinds), list(kinds.values()))[0]()

    def single(self) -> Example:
        about = self.subject()
        return self.exchange("single", about, call=self.call(about))

    def unnamed(self) -> Example:
        name, question = self.rng.choice([(n, q) for n, questions in PHRASES["unnamed"].items() for q in questions])
        about = self.subject(self.measures[name])
        answer = about.fill(self.rng.choice(PHRASES["single"]["answers"]), call=self.call(about))
        return Example(self.as_typed(about.fill(question)), answer)

    def share(self) -> Example:
        phrases = PHRASES["share"]
        about = self.subject(Measure("share", format="{}%", low=8, high=85))
        words = {
            "group": self.rng.choice(phrases["groups"]),
            "predicate": about.tense(self.rng.choice(phrases["predicates"])),
        }
        return self.exchange("share", about, call=self.call(about, phrases["lookup"], **words), **words)

    def count(self) -> Example:
        about, things = self.subject(Measure("count")), self.rng.choice(PHRASES["count"]["things"])
        call = self.call(about, PHRASES["count"]["lookup"], things=things)
        return self.exchange("count", about, call=call, things=things)

    def two_places(self) -> Example:
        return self.compare("two_places", 2)

    def three_places(self) -> Example:
        return self.compare("three_places", 3)

    def compare(self, kind: str, count: int) -> Example:
        places = self.some_places(count)
        about = replace(self.subject(), place=places[0])
        calls = [self.call(replace(about, place=place)) for place in places]
        other, third = with_article(places[1]), with_article(places[-1])
        return self.exchange(kind, about, *calls, other=other, bare_other=bare(places[1]), third=third)

    def two_measures(self) -> Example:
        about = self.subject()
        while (second := self.measure()).name == about.measure.name:
            pass
        question = about.fill(self.rng.choice(PHRASES["two_measures"]["questions"]), second=second.name)
        return Example(self.as_typed(question), self.describe(about, [second]))

    def trend(self) -> Example:
        year = self.rng.randint(2005, 2024)
        return self.change("trend", year - self.rng.randint(2, 35), year)

    def since(self) -> Example:
        return self.change("since", self.rng.randint(1970, 2020), None)

    def change(self, kind: str, start: int, year: int | None) -> Example:
        about = replace(self.subject(), year=year)
        return self.exchange(kind, about, self.call(replace(about, year=start)), self.call(about), start=start)

    def history(self) -> Example:
        about = replace(self.subject(), year=None)
        calls = [self.call(replace(about, year=year)) for year in [*PHRASES["history"]["years"], None]]
        return self.exchange("history", about, *calls)

    def overview(self) -> Example:
        phrases = PHRASES["overview"]
        topic, names = self.rng.choice(list(phrases["topics"].items()))
        questions = phrases["questions"]
        if self.rng.random() < 0.25:
            names, questions = phrases["general"], phrases["general_questions"]
        first, *rest = (self.measures[name] for name in names)
        about = replace(self.subject(first), year=None)
        return Example(self.as_typed(about.fill(self.rng.choice(questions), topic=topic)), self.describe(about, rest))

    def unanswerable(self) -> Example:
        return self.exchange(self.rng.choice(["no_place", "ranking"]), self.subject())

    def no_statistic(self) -> Example:
        prompt = self.rng.choice([*NO_STATISTIC["replies"], *NO_STATISTIC["refused"]])
        return Example(self.as_typed(prompt), NO_STATISTIC["replies"].get(prompt, NO_STATISTIC["refusal"]))

    def markup(self) -> Example:
        phrases, about = PHRASES["markup"], self.subject()
        sentences = [self.rng.choice(phrases["sentences"]), *self.rng.sample(phrases["asides"], self.rng.randint(0, 1))]
        self.rng.shuffle(sentences)
        template, value = " ".join(sentences), self.guess(about)
        prompt = f"{phrases['instruction']}\n\n{about.fill(template, call=value)}"
        return Example(prompt, about.fill(template, call=marked(about.fill(LOOKUP), value)))

    def exchange(self, kind: str, about: Subject, *calls: str, **words: object) -> Example:
        question, answer = (
            about.fill(self.rng.choice(PHRASES[kind][part]), *calls, **words) for part in ("questions", "answers")
        )
        return Example(self.as_typed(question), answer)

    def describe(self, about: Subject, further: list[Measure]) -> str:
        """Write a sentence for the subject, and one for each further measure of its place."""
        phrases = PHRASES["overview"]
        others = [replace(about, measure=measure) for measure in further]
        first = about.fill(phrases["first"], call=self.call(about))
        return " ".join([first, *(other.fill(phrases["further"], call=self.call(other)) for other in others)])

    def call(self, about: Subject, lookup: str = LOOKUP, **words: object) -> str:
        return marked(about.fill(lookup, **words), self.guess(about))

    def guess(self, about: Subject) -> str:
        return self.snapshot.guess(self.rng, about.measure, about.place, about.year)

    def subject(self, measure: Measure | None = None) -> Subject:
        year = round(self.rng.triangular(1965, 2026, 2022)) if self.rng.random() < 0.4 else None
        return Subject(measure or self.measure(), self.some_places(1)[0], year)

    def measure(self) -> Measure:
        names = PHRASES["common"] if self.rng.random() < 0.25 else list(self.measures)
        measure = self.measures[self.rng.choice(names)]
        if not measure.by_group or self.rng.random() < 0.6:
            return measure
        before, after = self.rng.choice(PHRASES["group_before"]), self.rng.choice(PHRASES["group_after"])
        name = self.rng.choice([f"{before} {measure.name}", f"{measure.name} {after}"])
        return replace(measure, name=name, dcids=())

    def some_places(self, count: int) -> list[Place]:
        """Draw distinct places of one kind."""
        kind = self.rng.choices(list(PLACE_WEIGHTS), list(PLACE_WEIGHTS.values()))[0]
        places: list[Place] = []
        while len({place.dcid or place.name for place in places}) < count:
            places = self.rng.choices(self.places[kind], cum_weights=self.weights[kind], k=count)
        return places

    def as_typed(self, question: str) -> str:
        """Some people type with no capitals or closing punctuation."""
        if self.rng.random() < 0.15:
            return question.lower().rstrip("?.")
        return question[0].upper() + question[1:]


def marked(question: str, value: str) -> str:
    return f'[__DC__("{question}") --> "{value}"]'


def generate(snapshot_folder: Path, count: int, seed: int) -> list[Example]:
    measures = read_measures()
    snapshot = read_snapshot(snapshot_folder, {dcid for measure in measures.values() for dcid in measure.dcids})
    writer = Writer(snapshot, measures, seed)
    return [writer.example() for _ in range(count)]
