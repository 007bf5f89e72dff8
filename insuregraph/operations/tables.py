"""Any model's rows as JSON lines, and back into any database. Values travel as stored, so encrypted ones stay so."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import connection, models, transaction
from django.db.models import ExpressionWrapper, F

Model = type[models.Model]

_BATCH = 200


def stored_models(apps: Apps) -> list[Model]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query sees the same moment, and writers are not held up."""
    sqlite: Any = connection if connection.vendor == "sqlite" else None
    connection.ensure_connection()
    if sqlite:
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if not sqlite:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        if sqlite:
            sqlite.transaction_mode = usual


def dump_rows(model: Model) -> Iterator[str]:
    fields = model._meta.local_concrete_fields
    columns = [ExpressionWrapper(F(field.attname), output_field=_plain(field)) for field in fields]
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(_BATCH):
        named = {field.column: value for field, value in zip(fields, row, strict=True)}
        yield json.dumps(named, ensure_ascii=False, default=str)


def load_rows(model: Model, lines: Iterable[bytes]) -> None:
    """In plain SQL, which leaves out signals, `auto_now`, history and encryption."""
    fields = {str(field.column): _plain(field) for field in model._meta.local_concrete_fields}
    quote = connection.ops.quote_name
    columns, places = ", ".join(map(quote, fields)), ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    rows = ([_prepared(field, row[column]) for column, field in fields.items()] for row in map(json.loads, lines))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(statement, batch)


def _plain(field: Any) -> "models.Field[Any, Any]":
    """Django's own field for the column, without what a subclass does to values."""
    target = field
    while target.is_relation:
        target = target.target_field
    kind = target.get_internal_type()
    if kind == "DecimalField":
        return models.DecimalField(max_digits=target.max_digits, decimal_places=target.decimal_places)
    plain: models.Field[Any, Any] = getattr(models, "TextField" if kind == "FileField" else kind)(null=field.null)
    return plain


def _prepared(field: "models.Field[Any, Any]", value: Any) -> Any:
    if connection.vendor == "postgresql":
        value = _without_nul(value)
    if value is None and not field.null:  # a JSON null
        return field.get_db_prep_value(None, connection)
    return field.get_db_prep_save(None if value is None else field.to_python(value), connection)


def _without_nul(value: Any) -> Any:
    """SQLite stores the character and PostgreSQL does not. A space keeps offsets into the text right."""
    if isinstance(value, dict):
        return {key: _without_nul(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_nul(each) for each in value]
    return value.replace("\0", " ") if isinstance(value, str) else value


def last_id(model: Model) -> int:
    """The highest ever given out. Answers and logs name deleted rows, so their ids must not come round again."""
    if not isinstance(model._meta.pk, models.AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _key_column(model))
        return int(cursor.fetchone()[0] or 0)


def set_last_id(model: Model, last: int) -> None:
    if not last:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_key_column(model), last])


def _key_column(model: Model) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), str(model._meta.pk.column)]


def defer_foreign_keys() -> None:
    """Adding one on PostgreSQL makes it immediate for the rest of the transaction."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def drop_tables(names: Iterable[str]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")


def referenced_files(apps: Apps) -> Iterator[tuple[Model, Any, str]]:
    """The model, the row's id and the name of each stored file that a row points at."""
    for model in stored_models(apps):
        for field in model._meta.local_concrete_fields:
            if isinstance(field, models.FileField):
                rows = model._base_manager.values_list("pk", field.attname)
                yield from ((model, pk, name) for pk, name in list(rows) if name)
