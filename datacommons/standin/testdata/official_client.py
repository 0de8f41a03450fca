"""Ask the stand-in through Data Commons' own client: official_client.py URL KEY."""

# The client ships no type marker.
# mypy: disable-error-code="import-untyped"

import sys

from datacommons_client import DataCommonsClient
from datacommons_client.utils.error_handling import DCAuthenticationError


def expect(got: object, want: object) -> None:
    if got != want:
        raise SystemExit(f"got {got!r}, want {want!r}")


def check_observations(client: DataCommonsClient) -> None:
    observation = client.observation
    reply = observation.fetch_observations_by_entity_dcid("all", ["country/KEN"], "Count_Person")
    rows = reply.to_observation_records().root
    expect([(r.date, r.value) for r in rows], [("2020", 52), ("2021", 53)])
    expect({r.importName for r in rows}, {"Test source"})

    for facet, want in ((rows[0].facetId, [53]), ("0", [])):
        reply = observation.fetch("Count_Person", "latest", entity_dcids="country/KEN", filter_facet_ids=facet)
        expect([r.value for r in reply.to_observation_records().root], want)

    reply = observation.fetch_observations_by_entity_type("2020", "africa", "County", "Yield_3")
    values = {r.entity: r.value for r in reply.to_observation_records().root}
    expect(values, {f"district/{n}": 10 * n + 3 for n in range(8)})

    available = observation.fetch_available_statistical_variables("country/KEN")
    expect(available, {"country/KEN": ["Count_Person"]})


def check_graph(client: DataCommonsClient) -> None:
    node = client.node
    expect(node.fetch_entity_names(["country/KEN"])["country/KEN"].value, "Kenya")
    children = node.fetch_place_children("country/KEN", children_type="County")
    expect(len(children["country/KEN"]), 8)  # Three pages.
    ancestors = node.fetch_place_ancestors("town/tall")["town/tall"]
    expect([a["dcid"] for a in ancestors], ["district/0", "country/KEN", "africa", "Earth"])
    constraints = node.fetch_statvar_constraints("Count_Person_Female")["Count_Person_Female"]
    expect([(c.constraintId, c.valueId) for c in constraints], [("gender", "Female")])


def check_resolve(client: DataCommonsClient) -> None:
    resolve = client.resolve
    expect(
        resolve.fetch_dcids_by_name("Lamu").to_flat_dict(),
        {"Lamu": ["town/tall", "town/small"]},
    )
    expect(
        resolve.fetch_dcids_by_name("Lamu", "Town").to_flat_dict(),
        {"Lamu": "town/small"},
    )
    best = resolve.fetch_indicators("female population").entities[0].candidates[0]
    expect(best.dcid, "Count_Person_Female")


def main(url: str, key: str) -> None:
    client = DataCommonsClient(api_key=key, url=url)
    check_observations(client)
    check_graph(client)
    check_resolve(client)
    client.api.headers["X-API-Key"] = "wrong"
    try:
        client.node.fetch_entity_names(["Earth"])
    except DCAuthenticationError:
        return
    raise SystemExit("a wrong key was accepted")


if __name__ == "__main__":
    main(*sys.argv[1:])
