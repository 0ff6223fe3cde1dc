"""Prints how many retail tasks tau2-bench plays and grades a CPU second, given each task's own reference calls."""

import os
import sys
import time

from loguru import logger

logger.remove()
os.environ["TAU2_DATA_DIR"] = os.path.join(sys.argv[1], "data")
# Otherwise importing tau2 has LiteLLM fetch a price list.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
from tau2.data_model.message import AssistantMessage, ToolCall
from tau2.domains.retail.environment import get_environment, get_tasks
from tau2.evaluator.evaluator_env import EnvironmentEvaluator

tasks = get_tasks()
started = time.process_time()
for task in tasks:
    environment, messages = get_environment(), []
    for number, action in enumerate(task.evaluation_criteria.actions):
        call = ToolCall(id=str(number), name=action.name, arguments=action.arguments)
        messages += [AssistantMessage(role="assistant", tool_calls=[call]), environment.get_response(call)]
    assert EnvironmentEvaluator.calculate_reward(get_environment, task, messages).reward == 1
print(len(tasks) / (time.process_time() - started))
