"""Turning what a planner typed into typed facts."""
