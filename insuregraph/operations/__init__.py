"""Running an installation: health, logs, metrics, audit, backup and restore."""
