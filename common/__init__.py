"""Small pieces that every app needs. It has no models."""
