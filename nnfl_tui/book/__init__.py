"""Words for the models' steps: the book's log lines, and a sentence for each step."""
