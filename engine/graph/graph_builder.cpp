#include "graph/graph_builder.hpp"

#include "graph/markers.hpp"
#include "graph/radius_limit.hpp"
#include "surface/sight.hpp"

#include <set>

namespace sightline {
namespace {

/// Interior nodes only smooth routes, so their edges stop at this many spacings. All pairs would be quadratic.
constexpr double interiorEdgeSpacings = 3.7;

/// An edge is stored from the site that comes first in plan, so that it does not depend on the order of edits.
bool comesFirst(const Site& a, const Site& b) {
    return std::pair(a.view.point.x, a.view.point.z) <= std::pair(b.view.point.x, b.view.point.z);
}

bool fillsFan(const Surface& surface, const Site& site) {
    std::vector<Sector> fan;
    appendSectors(surface, site.view.place(), fan);
    return site.vertex.valid() && fan == site.view.sectors;
}

std::optional<double> edgeLengthLimit(const Layout& layout, const Site& site) {
    if (site.kind != SiteKind::Interior || !layout.settings.interiorSpacing) {
        return std::nullopt;
    }
    return interiorEdgeSpacings * *layout.settings.interiorSpacing;
}

bool mayJoin(const Layout& layout, const Site& a, const Site& b) {
    const double limit =
        std::min(edgeLengthLimit(layout, a).value_or(infinity), edgeLengthLimit(layout, b).value_or(infinity));
    return shareSubGraph(a.subGraphs, b.subGraphs) &&
           (limit == infinity || distance(a.view.point, b.view.point) <= limit);
}

std::optional<Box> viewRange(const Layout& layout, const Site& site) {
    if (const auto limit = edgeLengthLimit(layout, site)) {
        return Box{site.view.point, site.view.point}.grown(*limit);
    }
    return rangeOf(layout, site.subGraphs);
}

bool costTheSame(const Edge& a, const Edge& b, double hairline) {
    return std::ranges::equal(a.stretches, b.stretches,
                              [&](const Stretch& first, const Stretch& second) {
                                  return first.left == second.left && first.right == second.right &&
                                         std::abs(first.length - second.length) < hairline;
                              }) &&
           (!a.stretches.empty() || a.plainCosts == b.plainCosts);
}

} // namespace

ChangeSet GraphBuilder::update(std::span<const DirtyArea> areas) {
    ChangeSet changes;
    newSites_.clear();
    for (const DirtyArea& area : areas) {
        // Sites and edges look a few hairlines round them for zones and gates.
        changes.boxes.push_back(area.box.grown(16 * layout_.surface().hairline()));
        replaceSites(markerInfluence(layout_, changes.boxes.back()), changes);
    }
    std::ranges::sort(newSites_);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        recheckEdges(changes.boxes[i]);
        if (areas[i].wasVacated) {
            reopenViews(changes.boxes[i]);
        }
    }
    for (const SiteId id : newSites_) {
        connectNewSite(id);
    }
    return changes;
}

void GraphBuilder::replaceSites(const Box& box, ChangeSet& changes) {
    std::vector<SiteShape> wanted = findSites(layout_, box);
    std::vector<SiteId> stale;
    graph_.sites().forEach([&](SiteId id, const SiteShape& site) {
        if (!box.contains(site.view.point)) {
            return;
        }
        if (const auto same = std::ranges::find(wanted, site); same != wanted.end()) {
            same->view.sectors.clear();
        } else {
            stale.push_back(id);
        }
    });
    for (const SiteId id : stale) {
        std::ranges::copy(graph_.site(id).nodes, std::back_inserter(changes.nodes));
        graph_.removeSite(id);
    }
    for (SiteShape& shape : wanted) {
        if (!shape.view.sectors.empty()) {
            newSites_.push_back(addSite(std::move(shape)));
            std::ranges::copy(graph_.site(newSites_.back()).nodes, std::back_inserter(changes.nodes));
        }
    }
}

SiteId GraphBuilder::addSite(SiteShape shape) {
    const Surface& surface = layout_.surface();
    Site site;
    static_cast<SiteShape&>(site) = std::move(shape);
    site.angle = site.view.angle();
    site.vertex = vertexAt(surface, site.view.place());
    site.fillsFan = fillsFan(surface, site);
    std::vector<Node> nodes = makeNodes(site);
    // Room only rules out edges that no agent could use, so it is not worth measuring across wide open spaces.
    const double plenty = surface.bounds().longerSide() / 16;
    for (Node& node : nodes) {
        if (site.kind == SiteKind::Corner) {
            const GrowingLeg spot(node.position, node.position, smallestRadius(surface));
            const double room = meter_.firstContact(layout_.terrain, node.face, spot, plenty, Solids::WallsOnly);
            node.room = room < plenty ? room : infinity;
        }
    }
    return graph_.addSite(std::move(site), std::move(nodes));
}

void GraphBuilder::recheckEdges(const Box& box) {
    const Box touched = box.grown(radiiOfInfluence * smallestRadius(layout_.surface()));
    const Box near = touched.grown(radiiOfInfluence * graph_.widestMeasured().get());
    std::vector<EdgeId> touching;
    graph_.sites().forEach([&](SiteId, const Site& site) {
        if (!site.reach.overlaps(near)) {
            return;
        }
        for (const NodeId node : site.nodes) {
            for (const Arc& arc : graph_.node(node).arcs) {
                const Segment line{site.view.point, graph_.node(arc.to).position.origin};
                if (arc.to < node || !meets(line, near)) {
                    continue;
                }
                Edge& edge = graph_.edge(arc.edge);
                if (meets(line, touched.grown(measuredReach(edge)))) {
                    edge.measuredRadius = {};
                }
                if (meets(line, box)) {
                    touching.push_back(arc.edge);
                }
            }
        }
    });
    recheck(touching);
}

void GraphBuilder::recheck(std::span<const EdgeId> touching) {
    // Where the surface forks, two sites can have edges over each floor, and it is simplest to work them out again.
    std::set<std::pair<SiteId, SiteId>> forked;
    for (const EdgeId id : touching) {
        const Edge& edge = graph_.edge(id);
        const std::pair sites{graph_.node(edge.from).site, graph_.node(edge.to).site};
        if (sites.first != sites.second && layout_.surface().mayFork(graph_.line(edge))) {
            forked.insert(sites);
        } else {
            recheckEdge(id);
        }
    }
    for (const auto& [from, to] : forked) {
        reconnect(from, to);
    }
}

void GraphBuilder::recheckEdge(EdgeId id) {
    Edge& edge = graph_.edge(id);
    if (const auto course = lineOfSight(layout_.terrain, graph_.siteOf(edge.from).view, graph_.siteOf(edge.to).view)) {
        price(edge, *course);
    } else {
        graph_.removeEdge(id);
    }
}

void GraphBuilder::reconnect(SiteId from, SiteId to) {
    for (const NodeId node : graph_.site(from).nodes) {
        for (const Arc& arc : std::vector(graph_.node(node).arcs)) {
            if (graph_.node(arc.to).site == to) {
                graph_.removeEdge(arc.edge);
            }
        }
    }
    connect(from, {to, true});
}

void GraphBuilder::reopenViews(const Box& box) {
    std::vector<SiteId> onlookers;
    graph_.sites().forEach([&](SiteId id, const Site& site) {
        if (site.reach.overlaps(box) && !isNew(id)) {
            onlookers.push_back(id);
        }
    });
    for (const SiteId id : onlookers) {
        const Site& site = graph_.site(id);
        const ViewLimits limits{coneTowards(site.view.point, box), viewRange(layout_, site)};
        for (const Sighting& sighting : scanner_.scan(layout_, graph_, site.view, limits)) {
            const Segment line{site.view.point, graph_.site(sighting.site).view.point};
            if (id < sighting.site && meets(line, box) && !isNew(sighting.site) && !areJoined(site, sighting.site)) {
                connect(id, sighting);
            }
        }
        graph_.extendReach(id, scanner_.reach());
    }
}

bool GraphBuilder::areJoined(const Site& from, SiteId to) const {
    const std::vector<NodeId>& targets = graph_.site(to).nodes;
    return std::ranges::any_of(from.nodes, [&](NodeId node) {
        return std::ranges::find_first_of(graph_.node(node).arcs, targets, {}, &Arc::to) !=
               graph_.node(node).arcs.end();
    });
}

void GraphBuilder::connectNewSite(SiteId id) {
    const Site& site = graph_.site(id);
    joinTwins(site);
    const bool areAllNew = newSites_.size() == graph_.sites().size();
    for (const Sighting& sighting : scanner_.scan(layout_, graph_, site.view, {{}, viewRange(layout_, site)})) {
        if (id < sighting.site || (!areAllNew && !isNew(sighting.site))) {
            connect(id, sighting);
        }
    }
    graph_.extendReach(id, scanner_.reach());
}

void GraphBuilder::joinTwins(const Site& site) {
    for (std::size_t i = 1; i < site.nodes.size(); ++i) {
        Edge edge;
        edge.from = site.nodes[i - 1];
        edge.to = site.nodes[i];
        price(edge, {{site.view.point, site.view.point}, site.view.place().face});
        graph_.addEdge(std::move(edge), 0);
    }
}

void GraphBuilder::connect(SiteId from, const Sighting& sighting) {
    const bool isInOrder = comesFirst(graph_.site(from), graph_.site(sighting.site));
    const Site& first = graph_.site(isInOrder ? from : sighting.site);
    const Site& second = graph_.site(isInOrder ? sighting.site : from);
    if (!mayJoin(layout_, first, second)) {
        return;
    }
    findUsefulPairs(first, second);
    if (pairs_.empty()) {
        return;
    }
    const Segment line{first.view.point, second.view.point};
    Edge edge;
    if (layout_.surface().mayFork(line)) {
        connectOverEachFloor(first, second);
    } else if (!sighting.needsProof && layout_.terrain.isPlain() && line.from != line.to) {
        edge.plainCosts = layout_.terrain.bareGround(first.view.place().face).costs;
        addPairs(edge);
    } else if (const auto course = lineOfSight(layout_.terrain, first.view, second.view)) {
        price(edge, *course);
        addPairs(edge);
    }
}

void GraphBuilder::connectOverEachFloor(const Site& from, const Site& to) {
    for (const Course& course : allLinesOfSight(layout_.terrain, from.view, to.view)) {
        Edge edge;
        price(edge, course);
        findUsefulPairs(from, to);
        dropPairsOnOtherTurns(from, to, course);
        // Most of these courses are one line, leaning each way.
        std::erase_if(pairs_, [&](const NodePair& pair) {
            return std::ranges::any_of(graph_.node(pair.from).arcs, [&](const Arc& arc) {
                return arc.to == pair.to && costTheSame(graph_.edge(arc.edge), edge, layout_.surface().hairline());
            });
        });
        addPairs(edge);
    }
}

void GraphBuilder::addPairs(Edge& edge) {
    for (const NodePair& pair : pairs_) {
        edge.from = pair.from;
        edge.to = pair.to;
        graph_.addEdge(edge, pair.fromRadius);
    }
}

void GraphBuilder::findUsefulPairs(const Site& from, const Site& to) {
    // Where a link's end stands depends on the agent in no simple way, so tangency to it cannot be judged here.
    const bool hasLinkEnd = from.kind == SiteKind::LinkEnd || to.kind == SiteKind::LinkEnd;
    pairs_.clear();
    for (const NodeId a : from.nodes) {
        for (const NodeId b : to.nodes) {
            const auto radius =
                hasLinkEnd ? 0.0
                           : leastUsefulRadius(endAt(graph_.node(a), from.isTaut), endAt(graph_.node(b), to.isTaut));
            if (radius) {
                pairs_.push_back({a, b, *radius});
            }
        }
    }
}

void GraphBuilder::dropPairsOnOtherTurns(const Site& from, const Site& to, const Course& course) {
    const auto dropAt = [&](const Site& site, NodeId NodePair::*end, std::optional<double> bearing) {
        if (wrapsRound(site) && bearing && course.line.from != course.line.to) {
            std::erase_if(pairs_,
                          [&](const NodePair& pair) { return !isOnSameTurn(graph_.node(pair.*end), *bearing); });
        }
    };
    dropAt(from, &NodePair::from, bearingOf(from, course.firstFace, to.view.point));
    dropAt(to, &NodePair::to, bearingOf(to, lastFaceOf(layout_.surface(), course), from.view.point));
}

void GraphBuilder::price(Edge& edge, const Course& course) {
    edge.plainCosts = layout_.terrain.bareGround(course.firstFace).costs;
    edge.stretches = {};
    // An edge of no length has no cost. Whether an agent may pass that spot is for the site's gates to say.
    if (layout_.terrain.isPlain() || course.line.from == course.line.to) {
        return;
    }
    const Survey survey = surveyor_.survey(layout_.terrain, course);
    const Piece& only = survey.pieces.front();
    if (survey.pieces.size() == 1 && survey.pinches.empty() && layout_.surface().isLevel(only.end.face) &&
        only.left == only.right && only.left.gates == 0) {
        edge.plainCosts = only.left.costs;
    } else {
        edge.stretches = totalStretches(survey);
    }
}

} // namespace sightline
