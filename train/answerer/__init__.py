"""Trains the answerer."""
