"""Spares dbt the work of formatting its debug log, some two thousand lines a build, when nothing will show it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.events.event_manager_client import ctx_set_event_manager, get_event_manager


class _WithoutDebug(EventManager):
    def fire_event(self, e: BaseEvent, level: EventLevel | None = None, *others: Any, **options: Any) -> None:
        if (level or e.level_tag()) != EventLevel.DEBUG:
            super().fire_event(e, level, *others, **options)


@contextmanager
def without_debug() -> Iterator[None]:
    before = get_event_manager()
    ctx_set_event_manager(_WithoutDebug())
    try:
        yield
    finally:
        ctx_set_event_manager(before)
