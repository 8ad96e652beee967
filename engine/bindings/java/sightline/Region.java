package sightline;

import java.util.Map;

/** What a unit of length costs, and the least access levels that let an agent in. */
public final class Region {
    public final Map<String, Double> costs;
    public final Map<String, Double> requirements;

    public Region(Map<String, Double> costs, Map<String, Double> requirements) {
        this.costs = costs;
        this.requirements = requirements;
    }
}
