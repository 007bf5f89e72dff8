from policies.admin import editions, records, templates

__all__ = ["editions", "records", "templates"]
