"""Runs modules on a real framework. Each declares one tool, `probe`, which adds its arguments to `seen`."""

import asyncio
import dataclasses
import enum
import json
import logging
import sys
import types
import warnings

import pydantic


async def through_mcp(module):
    from mcp.shared.memory import create_connected_server_and_client_session

    return create_connected_server_and_client_session(module.mcp._mcp_server)


async def through_fastmcp(module):
    from fastmcp import Client

    return Client(module.mcp)


async def served(connect, module, calls):
    async with await connect(module) as client:
        session = getattr(client, "session", client)
        [tool] = (await session.list_tools()).tools
        results = []
        for arguments in calls:
            result = await session.call_tool("probe", arguments)
            results.append(outcome(module, result.content[0].text if result.isError else None))
        return tool.inputSchema, results


async def with_langchain(module, calls):
    from langchain_core.utils.function_calling import convert_to_openai_tool

    schema = convert_to_openai_tool(module.probe)["function"]["parameters"]
    return schema, [attempt(module, module.probe.invoke, arguments, str) for arguments in calls]


async def with_anthropic(module, calls):
    tool = module.probe
    return tool.input_schema, [attempt(module, tool.call, arguments, repr) for arguments in calls]


async def with_agents(module, calls):
    from agents.tool_context import ToolContext

    results = []
    for text in map(json.dumps, calls):
        context = ToolContext(context=None, tool_name="probe", tool_call_id="1", tool_arguments=text)
        reply = await module.probe.on_invoke_tool(context, text)
        results.append(outcome(module, None if reply == "ok" else reply))
    return module.probe.params_json_schema, results


def attempt(module, call, arguments, worded):
    try:
        call(arguments)
        return outcome(module, None)
    except Exception as error:
        return outcome(module, worded(error))


def outcome(module, error):
    return {"error": error, "received": None if error else plain(module.seen.pop())}


def plain(value):
    if isinstance(value, pydantic.BaseModel):
        return plain(dict(value))
    if dataclasses.is_dataclass(value):
        return plain(vars(value))
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [plain(item) for item in value]
    return value


RUNNERS = {
    "mcp": lambda module, calls: served(through_mcp, module, calls),
    "fastmcp": lambda module, calls: served(through_fastmcp, module, calls),
    "langchain-core": with_langchain,
    "openai-agents": with_agents,
    "anthropic": with_anthropic,
}


def run(framework, source, calls):
    module = sys.modules["probe"] = types.ModuleType("probe")
    try:
        exec(source, vars(module))
        schema, outcomes = asyncio.run(RUNNERS[framework](module, calls))
        return {"schema": schema, "outcomes": outcomes}
    except Exception as error:
        return {"throws": repr(error)}


warnings.simplefilter("ignore")
logging.disable()
cases = json.load(sys.stdin)
answers = [run(sys.argv[1], case["source"], list(map(json.loads, case["calls"]))) for case in cases]
json.dump(answers, sys.stdout, default=str)
