"""What the people in the benchmarks do. Each script takes a `Visitor`."""
