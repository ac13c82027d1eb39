"""A page's inputs as traits. The page holds every value, so a trait has none of its own to fall out of step."""

from functools import reduce
from typing import Any

from traitlets import TraitError, TraitType

from hazards_core.schema.fields import Choice, Field, Flag, Whole
from hazards_core.schema.records import Many, Part, Record, Slot, Tagged, slots_of
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.times import Time

from .page import Page


def help_for(field: Field) -> str:
    """An input's label, and what it takes."""
    match field:
        case Time():
            takes = 'text such as "2 days", or a number of rounds'
        case Whole():
            takes = f"{field.show(field.low)} to {field.show(field.high)}"
        case Choice():
            takes = ", ".join(f'"{name}"' for name in field.options)
        case Flag():
            takes = "True or False"
        case Part():
            takes = f"a {field.record.__name__}, or a dict of {', '.join(slots_of(field.record, field.without))}"
        case Many():
            takes = "a list of dicts, as in a scenario file"
        case HouseRules():
            takes = "a dict of rule numbers, by key"
        case _:
            return field.label
    return f"{field.label} ({takes})"


class PageTrait(TraitType[Any, Any]):
    def value_in(self, page: Page[Any]) -> Any:
        raise NotImplementedError

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self.value_in(obj.page)

    def set(self, obj: Any, value: Any) -> None:
        raise TraitError(f'The "{self.name}" trait is read-only. Set an input, or `load` a scenario.')


class InputTrait(PageTrait):
    def __init__(self, path: str, slot: Slot) -> None:
        super().__init__(help=help_for(slot.field))
        self.path, self.field = path, slot.field

    def value_in(self, page: Page[Any]) -> Any:
        """None while the page shows a game that lacks this input."""
        return self._plain(reduce(lambda record, key: getattr(record, key, None), self.path.split("."), page.inputs))

    def _plain(self, value: Any) -> Any:
        return dict(value) if isinstance(self.field, HouseRules) else value

    def read(self, page: Page[Any], value: Any) -> Any:
        """What the trait would give back, were it set to `value`."""
        typed = page.entered.as_typed(self.path, value)
        return None if typed is None else self._plain(self.field.read(typed))

    def validated(self, obj: Any, value: Any) -> Any:
        """What a `@validate` method makes of a value, if there is one."""
        return self._cross_validate(obj, self.read(obj.page, value)) if self.name in obj._trait_validators else value

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._held[self.name] if self.name in (obj._held or ()) else super().get(obj)

    def set(self, obj: Any, value: Any) -> None:
        with obj.hold_trait_notifications():
            obj._held[self.name] = self.read(obj.page, value)


class ScenarioTrait(PageTrait):
    def value_in(self, page: Page[Any]) -> Any:
        return page.shown_scenario()


class OddsTrait(PageTrait):
    def value_in(self, page: Page[Any]) -> Any:
        scenario = page.shown_scenario()
        return scenario.odds() if scenario else None


def input_traits(shape: type[Record]) -> dict[str, InputTrait]:
    """One for each top-level input. Where the form is one kind of scenario, its keys count as such."""
    slots = dict(slots_of(shape))
    traits = {}
    if "scenario" in slots:
        field = slots.pop("scenario").field
        if isinstance(field, Part) and not isinstance(field, Tagged):
            traits = {key: InputTrait(f"scenario.{key}", slot) for key, slot in slots_of(field.record).items()}
    return traits | {key: InputTrait(key, slot) for key, slot in slots.items()}
