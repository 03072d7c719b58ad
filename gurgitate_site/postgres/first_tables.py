"""The migrations of a database that has had none, in a third of Django's usual time.

After each operation Django makes a new class for every model that is linked to the changed one,
which here is nearly all of them. To make a table, it needs only that table's own. That is not a
public interface, so `test_first_tables.py` compares the result with Django's.
"""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState


class _OneModelAtATime(ProjectState):
    def reload_model(self, app_label: str, model_name: str, delay: bool = False) -> None:
        if "apps" in vars(self):
            self.is_delayed = True  # So Django makes them all afresh for a step that runs Python.
            fields = self.models[app_label, model_name].fields
            links = [f"{model_name}_{name}" for name in fields if fields[name].many_to_many]
            self._reload({(app_label, name) for name in (model_name, *links)})  # type: ignore[attr-defined]


def make_if_none(connection: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        state = _OneModelAtATime(real_apps=executor.loader.unmigrated_apps)
        executor.migrate(executor.loader.graph.leaf_nodes(), state=state)
