"""Sentences and documents, for any screen."""
