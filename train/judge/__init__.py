"""Trains the judge."""
