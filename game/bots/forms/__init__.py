"""Changing form: what each is good for, and when a live bot needs another."""
