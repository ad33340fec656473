"""Readers for the exports of play-logging apps."""
