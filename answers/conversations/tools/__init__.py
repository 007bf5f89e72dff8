"""The tools that a route runs. Each takes a `Run` and gives a `Result`, or none when its question says it all."""
