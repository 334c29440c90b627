"""Spares dbt work whose result a build of this project, already parsed, never uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from unittest.mock import patch

import parsedatetime
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.events.event_manager_client import ctx_set_event_manager, get_event_manager


class _WithoutDebug(EventManager):
    """The debug log is some two thousand lines a build, which dbt formats even if nothing will show them."""

    def fire_event(self, e: BaseEvent, level: EventLevel | None = None, *others: Any, **options: Any) -> None:
        if (level or e.level_tag()) != EventLevel.DEBUG:
            super().fire_event(e, level, *others, **options)


@contextmanager
def spared() -> Iterator[None]:
    manager = get_event_manager()
    ctx_set_event_manager(_WithoutDebug())
    try:
        with (
            # Each result, even an empty one, gets its own parser of dates in words, whose tables are always the same.
            patch.object(parsedatetime, "Constants", cache(parsedatetime.Constants)),
            # The parse has held dbt_project.yml and the profile against their schemas, which are slow to make.
            patch.object(dbtClassMixin, "validate", classmethod(lambda *_: None)),
        ):
            yield
    finally:
        ctx_set_event_manager(manager)
