"""The partner API and its webhooks."""
