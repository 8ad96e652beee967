"""The time of a call from Python. scripts/bench-bindings describes the calls."""

import sys
import timeit

from sightline import Crowd, Map, Query, Search, SpatialQuery, World

source = Map.read(sys.argv[1])
world = World(source)
scout = source.agents()["scout"]
world.prepare(scout)
query = Query((4, 0, 20), (62, 0, 21), scout)
search, ground, crowd = Search(world, query), SpatialQuery(world, scout), Crowd(world)
walker = crowd.add(query)


def find_route():
    search.restart(query)
    search.advance()
    return search.route()


calls = [(lambda: crowd.send(walker, query.goal), 100_000), (lambda: crowd.agent(walker), 100_000),
         (lambda: ground.raycast(query.start, (14, 0, 22)), 50_000), (find_route, 1000)]
times = (min(timeit.repeat(call, number=count, repeat=5)) / count for call, count in calls)
print("| Python |", *(f"{1e6 * seconds:.2f} |" for seconds in times))
