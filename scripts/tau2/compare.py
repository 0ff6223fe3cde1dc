"""Plays the same calls in tau2-bench's retail tools and in retail.yaml, and compares the databases.

    python scripts/tau2/compare.py CHECKOUT [EPISODES]

The calls are those of the benchmark's tasks, and those of EPISODES (2000) generated episodes.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from loguru import logger

logger.remove()
# Otherwise importing tau2 has LiteLLM fetch a price list.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
from tau2.domains.retail.data_model import RetailDB
from tau2.domains.retail.tools import RetailTools

HERE = Path(__file__).parent
DATA = Path(sys.argv[1]).resolve() / "data/tau2/domains/retail"
COUNT = sys.argv[2] if len(sys.argv) > 2 else "2000"
DATABASE = (DATA / "db.json").read_text()
START = json.loads(DATABASE)


def theirs(calls):
    tools = RetailTools(RetailDB.model_validate_json(DATABASE))
    failed = []
    for call in calls:
        try:
            getattr(tools, call["tool"])(**call["arguments"])
            failed.append(False)
        except ValueError:
            failed.append(True)
    # Their records have a null for each field that no call has set.
    return failed, tools.db.model_dump(exclude_none=True)


def compare(name, plays):
    lines = "".join(json.dumps(calls) + "\n" for calls in plays.values())
    command = ["node", HERE / "play-calls.mjs", HERE / "retail.yaml", DATA / "db.json"]
    played = subprocess.run(command, input=lines, text=True, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    different, changing, failing = [], 0, 0
    for (key, calls), line in zip(plays.items(), played, strict=True):
        ours = json.loads(line)
        database = {table: rows | ours["changed"].get(table, {}) for table, rows in START.items()}
        if (ours["failed"], database) != theirs(calls):
            different.append(key)
        changing += database != START
        failing += sum(ours["failed"])
    calls = sum(map(len, plays.values()))
    print(f"{name}: {len(plays) - len(different)} of {len(plays)} end in the same database, with the same calls failing.")
    print(f"  {changing} change it. Of {calls} calls, {failing} fail in both.", *different[:10])
    return not different


def calls_of(episode):
    """Without those that a planned timeout or error kept from reaching the tool."""
    lost = {goal["fault"]["text"] for goal in episode["goals"] if goal["fault"]["kind"] in ("timeout", "error")}
    for message, answer in zip(episode["messages"], episode["messages"][1:]):
        for call in message.get("tool_calls", []):
            result = json.loads(answer["content"])
            if not (isinstance(result, dict) and result.get("message") in lost):
                yield {"tool": call["function"]["name"], "arguments": json.loads(call["function"]["arguments"])}


tasks = {
    task["id"]: [{"tool": one["name"], "arguments": one["arguments"]} for one in task["evaluation_criteria"]["actions"]]
    for task in json.loads((DATA / "tasks.json").read_text())
}
with tempfile.TemporaryDirectory() as output:
    flags = ["--database", DATA / "db.json", "--backend", "offline", "--count", COUNT, "--output", output]
    subprocess.run(["node", HERE / "../../dist/cli/main.js", "episodes", HERE / "retail.yaml", *flags], check=True)
    with open(Path(output) / "episodes.jsonl") as file:
        episodes = {episode["id"]: list(calls_of(episode)) for episode in map(json.loads, file)}
sys.exit(0 if all([compare("tasks", tasks), compare("episodes", episodes)]) else 1)
