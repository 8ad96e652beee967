"""Builds a world from lists, plans a route, drops a crate on it, and repairs it."""

from sightline import Area, Map, Obstacle, Profile, Query, Search, Status, World


def print_route(title: str, search: Search) -> None:
    if search.advance() is Status.FOUND:
        route = search.route()
        print(f"{title}: {len(route.points)} points, cost {route.cost:.2f}")
    else:
        print(f"{title}: {search.reason()}")


def main() -> None:
    world = World(Map(vertices=[(0, 0, 0), (20, 0, 0), (20, 0, 20), (0, 0, 20)], faces=[(0, 1, 2, 3)]))
    search = Search(world, Query(start=(2, 0, 10), goal=(18, 0, 10), agent=Profile(radius=0.5)))
    print_route("open floor", search)

    world.edit(Obstacle("crate", Area([(8, 5), (12, 5), (12, 15), (8, 15)])))
    print_route("round the crate", search)

    search.move_start((3, 0, 2))
    print_route("after drifting", search)


if __name__ == "__main__":
    main()
