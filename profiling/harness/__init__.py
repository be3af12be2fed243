"""Runs scenes and works out their figures. `scenes` and `peers` say what to run, and `reports` shows the results.

`cli` has `session` start one `worker` process for each repeat of each scene. The worker hands the scene a
`Bench`, on which it `play`s a game or times calls. What the workers find is merged into a `results.Report`.
"""
