package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"rigor/internal/dataset"
	"rigor/internal/hub"
	"rigor/internal/jsonl"
	"rigor/internal/model/gguf"
	"rigor/internal/model/ollama"
	"rigor/internal/model/openai"
	"rigor/internal/training"
	"rigor/rig"
	"rigor/stat"
)

type modelCommand struct {
	Dataset datasetCommand `cmd:"" help:"Write training examples, in chat JSON Lines."`
	Reward  rewardCommand  `cmd:"" help:"Score sampled answers with the verifier, for the reward pass. Reads and writes JSON Lines."`
	GGUF    ggufCommand    `cmd:"" name:"gguf" help:"Merge an adapter into SmolLM2, and write a file for Ollama or llama.cpp."`
}

type datasetCommand struct {
	Count      int    `default:"5000" env:"-" help:"How many examples to write from the built-in catalogue."`
	Seed       uint64 `default:"1" env:"-" help:"The same seed and data give the same examples."`
	Questions  string `type:"existingfile" and:"teacher" env:"-" help:"Instead, have the untuned model answer these questions (one a line), and a teacher insert the calls."`
	TeacherURL string `and:"teacher" placeholder:"URL" help:"The teacher's OpenAI-compatible server. Its key is read from RIGOR_TEACHER_KEY."`
	Teacher    string `placeholder:"NAME" help:"The teacher's name on that server."`
}

func (c datasetCommand) Run(ctx context.Context, s *session, config rig.Config) error {
	if c.Questions != "" {
		return c.teach(ctx, s)
	}
	snapshot, err := dataset.Snapshot(config.CacheDir, s.progress)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	generator, err := training.NewGenerator(snapshot, s.engine, c.Seed)
	if err != nil {
		return err
	}
	for example, err := range generator.Examples(ctx, c.Count) {
		if err != nil {
			return err
		}
		if err := s.printLine(example); err != nil {
			return err
		}
	}
	return nil
}

func (c datasetCommand) teach(ctx context.Context, s *session) error {
	questions, err := os.ReadFile(c.Questions)
	if err != nil {
		return err
	}
	teacher, err := openai.New(openai.Options{URL: c.TeacherURL, Model: c.Teacher, Key: os.Getenv("RIGOR_TEACHER_KEY")})
	if err != nil {
		return err
	}
	for _, question := range strings.FieldsFunc(string(questions), func(r rune) bool { return r == '\n' || r == '\r' }) {
		report, err := s.engine.Ask(ctx, rig.AskRequest{Question: question, Mode: rig.ModeBaseline, Intervene: new(false), Discard: true}, nil)
		if err != nil {
			return err
		}
		example, err := training.Teach(ctx, teacher, s.engine, report)
		if refusal, refused := errors.AsType[training.Refusal](err); refused {
			fmt.Fprintf(s.stderr, "Dropped %q: %s.\n", question, refusal)
			continue
		} else if err != nil {
			return err
		}
		if err := s.printLine(example); err != nil {
			return err
		}
	}
	return nil
}

type rewardCommand struct{}

// samples are several answers to the question that the reference answers.
type samples struct {
	Reference string   `json:"reference"`
	Answers   []string `json:"answers"`
}

func (rewardCommand) Run(ctx context.Context, s *session) error {
	verify := func(ctx context.Context, text string) (stat.Report, error) {
		return s.engine.Check(ctx, rig.CheckRequest{Text: text, Discard: true})
	}
	for line, err := range jsonl.Read[samples](s.stdin) {
		if err != nil {
			return err
		}
		rewards, err := training.Rewards(ctx, verify, line.Reference, line.Answers)
		if err != nil {
			return err
		}
		if err := s.printLine(rewards); err != nil {
			return err
		}
	}
	return nil
}

type ggufCommand struct {
	File    string `arg:"" help:"The file to write, which must not exist."`
	Adapter string `type:"existingdir" env:"-" help:"A PEFT adapter, as tune/ writes it (default: the built-in model's)."`
	Base    string `type:"existingdir" env:"-" help:"The SmolLM2 model that it was trained on (default: the built-in model's)."`
}

func (c ggufCommand) Run(ctx context.Context, s *session, config rig.Config) error {
	var src gguf.Source
	if c.Base != "" {
		src.Base = os.DirFS(c.Base)
	}
	if c.Adapter != "" {
		src.Adapter = os.DirFS(c.Adapter)
	}
	options := ollama.Options{Hub: hub.New(config.CacheDir, s.progress), CacheDir: config.CacheDir, Dir: config.Model.Dir, Progress: s.progress}
	return ollama.NewBuiltin(options).Export(ctx, src, c.File)
}
