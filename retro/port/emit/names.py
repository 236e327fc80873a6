"""The author's names, changed only where Python would take one for something else."""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from retro.port.analyse import Facts
from retro.port.tree import *
from retro.port.types import Field, Record

Entity = Variable | Function | Constant | Record
Borrowed = dict[Function | None, set[str]]


def _legal(name: str) -> str:
    name = re.sub(r"^__+", "_", re.sub(r"\W", "_", name))  # Python gives two underscores a meaning
    return f"{name}_" if keyword.iskeyword(name) else name


def _candidates(name: str, taken: set[str], borrowed: set[str]) -> Iterator[str]:
    name = _legal(name)
    name += "_" * (name in borrowed)
    numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
    return (candidate for candidate in numbered if candidate not in taken and candidate not in borrowed)


class Names:
    def __init__(self, program: Program, facts: Facts, reserved: Borrowed) -> None:
        self._facts, self._reserved = facts, reserved
        self._all_reserved = set[str]().union(*reserved.values())
        self._names: dict[Entity, str] = {}
        self._taken: dict[Function | None, set[str]] = {None: set()}
        self.borrowed: Borrowed = defaultdict(set)  # from Python and the library, by who uses them
        self.function: Function | None = None
        entities = [
            entity for item in program.items for entity in _introduced(item) if not isinstance(entity, Record)
        ]
        for entity in sorted(
            entities, key=lambda entity: isinstance(entity, Variable) and entity.role == Role.STATIC
        ):
            self._name_global(entity, entity.name, self._taken[None])
        self.variables = {function: self._name_locals(function) for function in program.functions}

    def _name_global(self, entity: Entity, name: str, taken: set[str]) -> None:
        if entity not in self._names:
            self._names[entity] = next(_candidates(name, taken, self._all_reserved))
            self._taken[None].add(self._names[entity])

    def of(self, entity: Entity) -> str:
        if entity not in self._names:  # a struct, whose name C kept apart from all others
            taken, name = set[str]().union(*self._taken.values()), entity.name or "Struct"
            self._name_global(entity, name.title() if name in taken | self._all_reserved else name, taken)
        return self._names[entity]

    @staticmethod
    def member(field: Field) -> str:
        """A member must not hide what its class's later members are made with."""
        return _legal(field.name) + "_" * (field.name == "field")

    def borrow(self, name: str) -> str:
        self.borrowed[self.function].add(name)
        return name

    def clash(self) -> bool:
        return any(names & (self._taken[None] | self._taken[user]) for user, names in self.borrowed.items())

    def _name_locals(self, function: Function) -> list[Variable]:
        """Two may share a name if they never meet."""
        spans: dict[Variable, tuple[int, int]] = dict.fromkeys(function.parameters, (0, 0))
        globals_used = set()
        for position, statement in enumerate(statements(function.body)):
            for entity in _mentioned(statement):
                if isinstance(entity, Variable) and not entity.lasting:
                    spans[entity] = spans.get(entity, (position,))[0], position
                elif entity in self._names:
                    globals_used.add(self._names[entity])
        named: dict[str, list[Variable]] = defaultdict(list)
        for variable in sorted(spans, key=lambda variable: variable.role == Role.TEMPORARY):
            for name in _candidates(variable.name, globals_used, self._reserved.get(function, set())):
                # Temporaries come last and in order, so only the latest can still be in use.
                users = named[name][-1:] if variable.role == Role.TEMPORARY else named[name]
                if not any(self._meet(function, variable, other, spans) for other in users):
                    break
            self._names[variable] = name
            named[name].append(variable)
        self._taken[function] = set(named)
        return list(spans)

    def _meet(
        self, function: Function, first: Variable, second: Variable, spans: dict[Variable, tuple[int, int]]
    ) -> bool:
        if any(self._facts.liveness.at_entry(function, variable) for variable in (first, second)):
            return True
        if first.role == second.role == Role.TEMPORARY:
            return spans[first][0] <= spans[second][1] and spans[second][0] <= spans[first][1]
        return all(a == b for a, b in zip(first.scope, second.scope, strict=False))


def _introduced(statement: Statement) -> list[Entity]:
    match statement:
        case Define(item=item):
            return [item]
        case Declare(variable=variable) | Assign(targets=[Var(variable=variable)]):
            return [variable]
    return []


def _mentioned(statement: Statement) -> list[Entity]:
    found = _introduced(statement)
    for node in nodes(*statement.parts()):
        match node:
            case Var(variable=entity) | FunctionName(function=entity) | Named(constant=entity):
                found.append(entity)
    return found
