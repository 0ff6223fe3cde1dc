"""Loads every export, and the raw files, with the Python tools that people train with. Not part of `npm test`.

    pip install datasets transformers jinja2
    npm run build
    python scripts/check-exports.py [--count 50000] [--tokenizer NAME_OR_FOLDER] [--template FILE.jinja ...]

With LLaMA-Factory installed, the folders for it also go through its own converter and chat template.
"""

import argparse
import csv
import importlib.util
import itertools
import json
import os
import subprocess
import tempfile
from pathlib import Path

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_UPDATE_DOWNLOAD_COUNTS"] = "0"

import datasets
from transformers import AutoTokenizer

CLI = Path(__file__).resolve().parent.parent / "dist/cli/main.js"
TEXT_KEYS = {"intents": "natural_language_intent", "scenarios": "user_message"}
RENDERED = 500


def cli(*arguments):
    return json.loads(subprocess.run(["node", CLI, *arguments, "--json"], check=True, stdout=subprocess.PIPE).stdout)


def lines(file):
    with open(file, encoding="utf-8") as opened:
        yield from map(json.loads, opened)


def load(builder, file):
    return datasets.load_dataset(builder, data_files=file, split="train", cache_dir="cache")


def expect_rows(name, loaded, wanted):
    count = 0
    for count, (row, record) in enumerate(zip(loaded, wanted, strict=True), 1):
        assert row == record, f"{name}, row {count}:\n{row}\nis not\n{record}"
    assert count > 0, f"{name} is empty"
    print(f"ok  {name}: {count} rows", flush=True)


def decoded(row):
    """A row of a typed export, with its JSON text read."""
    if "user_message" in row:
        places = [(row, "context"), (row, "requested_arguments"), (row, "tool_result")]
        for holder, key in [*places, (row["expected_action"], "arguments"), (row["metadata"], "validation")]:
            if holder and holder[key] is not None:
                holder[key] = json.loads(holder[key])
    return row


def check_records(kind):
    raw, text = f"{kind}/{kind}.jsonl", TEXT_KEYS[kind]

    def export(path, form):
        return cli("export", path, "--format", form)["output"]

    def texts(rows):
        return ((row["id"], row[text].removeprefix("'")) for row in rows)

    expect_rows(f"{kind}, raw", texts(load("json", raw)), texts(lines(raw)))
    expect_rows(f"{kind}, jsonl", texts(load("json", export(kind, "jsonl"))), texts(lines(raw)))
    sheet = export(kind, "csv")
    expect_rows(f"{kind}, csv", texts(load("csv", sheet)), texts(lines(raw)))
    with open(sheet, encoding="utf-8-sig", newline="") as opened:
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(opened) for cell in row)
    expect_rows(f"{kind}, parquet, every field", map(decoded, load("parquet", export(kind, "parquet"))), lines(raw))
    hub = datasets.load_dataset(export(kind, "hf"), cache_dir="cache")
    for name, split in cli("split", kind)["splits"].items():
        expect_rows(f"{kind}, hf {name}, every field", map(decoded, hub[name]), lines(split["file"]))


def check_template(name, tokenizer, template, examples):
    shows_calls = "tool_calls" in template
    calls = 0
    for example, scenario in itertools.islice(zip(examples, lines("scenarios/scenarios.jsonl")), RENDERED):
        text = tokenizer.apply_chat_template(
            example["messages"], tools=example["tools"], chat_template=template, tokenize=False
        )
        before, message, after = text.partition(scenario["user_message"].strip())
        assert message and scenario["expected_response"].strip() in after, text
        if action := scenario["expected_action"]:
            calls += 1
            assert "status" in after, text
            if shows_calls:
                assert action["tool"] in after and all(key in after for key in action["arguments"]), text
                assert not any(f'\\"{key}\\"' in after for key in action["arguments"] if key not in scenario["tool_result"]), text
    assert calls > 0
    note = "with their calls" if shows_calls else "but this template leaves out every tool call"
    print(f"ok  trl through {name}: messages, results and responses, {note}", flush=True)


def check_conversations(kind):
    """Returns the `trl` examples as a trainer would get them."""
    has_json = tuple(map(int, datasets.__version__.split(".")[:2])) >= (4, 7)
    for form in ["preference", "trl"]:
        file = cli("export", kind, "--format", form)["output"]
        texts = load("json", cli("export", kind, "--format", form, "--json-text", "--output", "texts/")["output"])
        examples = [{key: value if key == "id" else json.loads(value) for key, value in row.items()} for row in texts]
        wanted = ({key: row[key] for key in texts.column_names} for row in lines(file))
        expect_rows(f"{kind}, {form} as JSON text, every field", examples, wanted)
        if has_json:
            expect_rows(f"{kind}, {form}, every field", load("json", file), lines(file))
            continue
        try:
            load("json", file)
        except datasets.exceptions.DatasetGenerationError as error:
            assert "json_text" in str(error.__cause__), error.__cause__
            print(f"ok  {kind}, {form}: refused, where this version would alter it", flush=True)
        else:
            raise AssertionError(f"{file} was loaded, and this version alters it")
    return examples


def check_llamafactory(kind, tokenizer):
    folder = cli("export", kind, "--format", "llamafactory")["output"]
    for name in ["train", "train.preference"]:
        file = f"{folder}/{name}.jsonl"
        expect_rows(f"{kind}, llamafactory {name}, every field", load("json", file), lines(file))
    if not importlib.util.find_spec("llamafactory"):
        return
    from llamafactory.data.converter import get_dataset_converter
    from llamafactory.data.parser import get_dataset_list
    from llamafactory.data.template import get_template_and_fix_tokenizer
    from llamafactory.hparams import DataArguments

    arguments = DataArguments(template="qwen", dataset_dir=folder)
    template = get_template_and_fix_tokenizer(tokenizer, arguments)
    for entry in get_dataset_list(["train", "train_preference"], folder):
        convert = get_dataset_converter(entry.formatting, entry, arguments)
        rows = load("json", f"{folder}/{entry.dataset_name}")
        for number, row in enumerate(rows):
            example = convert(row)
            assert len(example["_response"]) == 1 + entry.ranking, row
            if number >= RENDERED:
                continue
            messages = example["_prompt"] + example["_response"][:1]
            turns = template.encode_multiturn(tokenizer, messages, example["_system"], example["_tools"])
            text = tokenizer.decode([token for turn in turns for part in turn for token in part])
            for message in messages:
                assert message["role"] != "function" or json.dumps(json.loads(message["content"]), ensure_ascii=False) in text, text
        print(f"ok  {kind}, {entry.dataset_name} through LLaMA-Factory: {len(rows)} rows", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", default="50000")
    parser.add_argument("--language", default="en")
    parser.add_argument("--tokenizer", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--template", nargs="*", default=[], type=lambda path: Path(path).resolve())
    options = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(options.tokenizer)
    datasets.disable_progress_bars()
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        flags = ["--backend", "offline", "--seed", "1", "--count", options.count, "--language", options.language, "--quiet"]
        cli("generate", *flags, "--output", "intents")
        cli("scenarios", "refund", *flags, "--output", "scenarios")
        cli("episodes", "helpdesk", *flags, "--count", str(int(options.count) // 10), "--output", "episodes")
        for kind in TEXT_KEYS:
            check_records(kind)
        check_conversations("episodes")
        examples = check_conversations("scenarios")
        check_template(options.tokenizer, tokenizer, tokenizer.chat_template, examples)
        for file in options.template:
            check_template(file.name, tokenizer, file.read_text(encoding="utf-8"), examples)
        for kind in ["scenarios", "episodes"]:
            check_llamafactory(kind, tokenizer)
        os.chdir(CLI.parent)


if __name__ == "__main__":
    main()
