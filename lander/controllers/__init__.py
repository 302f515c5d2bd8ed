"""What the controllers share: actions, messages, jobs, stepping and the exhibit's timer."""
