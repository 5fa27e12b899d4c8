"""The examples menu. Each module gives `book()`, which a screen opens on, and `examples()`."""
