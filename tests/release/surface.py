"""What programs may rely on, listed from the running code: commands, routes, Python's names, and JSON's keys."""

import dataclasses
import inspect
from pathlib import Path

import typer

import neutralpoint
from neutralpoint.cli.app import build_app
from tests.cli.running import cli

INPUTS = Path(__file__).with_name("inputs")

JSON_COMMANDS = [
    "solve turn.toml",
    "solve kuhn",
    "solve roshambo",
    "solve general-sum.csv",
    "show turn.toml --line check --by class",
    "show akq --line check",
    "show roshambo",
    "tree turn.toml",
    "tree kuhn",
    "tree roshambo",
    "explain turn.toml",
    "explain akq",
    "explain roshambo",
    "evaluate turn.toml --strategy always-bets.toml",
    "evaluate kuhn --strategy always-bets.toml --mixture",
    "exploit turn.toml --read folds.toml",
    "exploit akq --read nit --player second --max-loss 1/20 --curve",
    "match turn.toml equilibrium folds.toml --hands 50",
    "match akq baiter adaptive --hands 50",
    "bluff --pot 1 --bet 2 --hit 1/5 --beaten 1/20 --seen 4 --of 5",
    "sweep akq bet 1,2",
    "range QQ+",
    "equity AA KK --board Ts3h2h5c9s",
    "export kuhn",
    "example kuhn",
    "profile nit",
    "hands hand.txt",
    "leaks hand.txt",
    "review hand.txt --oop 77,65s --ip AA,JTs",
    "batch flop.toml --flops flops.txt -o {scratch}/batch",
    "report {scratch}/batch --by paired",
]


def run_json(command, scratch=""):
    words = [INPUTS / word if (INPUTS / word).is_file() else word for word in command.split()]
    return cli(*(str(word).format(scratch=scratch) for word in words), "--json").json


def keys_of(value, path=""):
    """The path to each key, however deep. `[]` stands for any item of a list."""
    if isinstance(value, list):
        return {found for item in value for found in keys_of(item, f"{path}[]")}
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in keys_of(item, f"{path}.{key}") | {f"{path}.{key}"}}
    return set()


def json_keys(scratch):
    return {command: sorted(keys_of(run_json(command, scratch))) for command in JSON_COMMANDS}


def commands():
    """For each command: its arguments in order, each flag with whether it takes a value, and what must be given."""
    listed = {}
    for name, command in typer.main.get_command(build_app()).commands.items():
        options = [each for each in command.params if each.param_type_name == "option"]
        listed[name] = {
            "arguments": [each.nargs for each in command.params if each not in options],
            "flags": {flag: not each.is_flag for each in options for flag in each.opts + each.secondary_opts},
            "required": [each.opts[0] if each in options else "argument" for each in command.params if each.required],
        }
    return listed


def routes(app):
    """For each route, its query's and its body's fields, with whether each must be given."""
    schema, listed = app.openapi(), {}
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            fields = {each["name"]: each["required"] for each in route.get("parameters", ()) if each["in"] == "query"}
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            body = schema["components"]["schemas"].get(body.get("$ref", "").rpartition("/")[2], {})
            fields |= {name: name in body.get("required", ()) for name in body.get("properties", ())}
            # A path's own parameters may be renamed freely.
            shape = "/".join("*" if part.startswith("{") else part for part in path.split("/"))
            listed[f"{method.upper()} {shape}"] = fields
    return listed


def signature_of(function):
    """Each parameter's name, kind and default. Functions differ only by their addresses, and so count as alike."""

    def default(value):
        return None if value is inspect.Parameter.empty else "a function" if callable(value) else repr(value)

    parameters = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, default(each.default)] for each in parameters if each.name[0] != "_"]


def python_names():
    """Each public name, and each public member of a class, with its signature or else None."""
    listed = {}
    for name in neutralpoint.__all__:
        found = getattr(neutralpoint, name)
        if not inspect.isclass(found):
            listed[name] = signature_of(found)
            continue
        listed[name] = None
        listed |= members(name, found)
    for name, result in results().items():
        listed |= members(name, type(result))
    return listed


def members(name, kind):
    fields = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    own = [each for base in kind.__mro__ if base.__module__.startswith("neutralpoint") for each in vars(base)]
    found = {each: getattr(kind, each, None) for each in (*fields, *own) if each[0] != "_"}
    return {f"{name}.{key}": signature_of(each) if inspect.isroutine(each) else None for key, each in found.items()}


def results():
    """What public functions return, where its class has no public name."""
    spot, npt = INPUTS / "turn.toml", neutralpoint
    return {
        "solve(spot)": npt.solve(spot),
        "tree(spot)": npt.tree(spot),
        "evaluate(spot)": npt.evaluate(spot, INPUTS / "always-bets.toml"),
        "evaluate(toy)": npt.evaluate("kuhn", INPUTS / "always-bets.toml"),
        "exploit(spot)": npt.exploit(spot, INPUTS / "folds.toml"),
        "match(toy)": npt.match("kuhn", "equilibrium", "equilibrium", hands=10),
        "bluff()": npt.bluff(1, 1),
        "sweep()": npt.sweep("akq", "bet", [1]),
    }
