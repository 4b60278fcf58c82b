"""The resolver's modules stay untangled. import-linter checks its layers."""

import grimp

LARGEST_CYCLE = 8


def test_no_import_cycle_is_large():
    """Imports inside functions count, and so do those that only a type checker follows."""
    graph = grimp.build_graph("irdef", cache_dir=None)
    modules = graph.find_descendants("irdef.resolver")
    reach = {module: graph.find_upstream_modules(module) & modules for module in modules}
    cycles = [
        {other for other in reach[module] if module in reach[other]} | {module}
        for module in modules
    ]
    largest = max(cycles, key=len)
    assert len(largest) <= LARGEST_CYCLE, sorted(largest)
