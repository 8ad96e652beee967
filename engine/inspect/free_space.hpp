#pragma once

#include "inspect/world_view.hpp"
#include "platform/clock.hpp"

#include <sightline/search.hpp>

namespace sightline {

/// All the ground on which one agent's centre can lie, as triangles. It holds until the world is edited.
class FreeSpace {
public:
    struct Piece {
        Triangle outline;
        FaceId face;
        std::uint32_t component = 0;
    };
    /// Pieces that the agent can walk between without a link.
    struct Component {
        /// In plan.
        double area = 0;
        /// The middle of its roomiest piece.
        SurfacePoint sample;
    };

    /// The pieces must be in order of their faces. Their components are filled in.
    FreeSpace(const World& world, std::vector<Piece> pieces);

    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] std::span<const Piece> piecesOn(FaceId face) const {
        return std::span(pieces_).subspan(firsts_[face.index], firsts_[face.index + 1] - firsts_[face.index]);
    }
    [[nodiscard]] std::span<const Component> components() const { return components_; }
    /// Nothing if the agent cannot stand there.
    [[nodiscard]] std::optional<std::uint32_t> componentAt(const std::optional<SurfacePoint>& place) const;

private:
    std::vector<Piece> pieces_;
    /// Where each face's pieces begin, and then where the last face's end.
    std::vector<std::size_t> firsts_;
    std::vector<Component> components_;
};

/// Works out free spaces on one world, a little at a time. After an edit it cuts only the faces that have changed.
class FreeSpaceFinder {
public:
    /// The world must be the same each time. The agent cannot cross the `shut` gaps. Returns null until it is done, and
    /// then the same space for as long as that holds. If the world refuses the agent, the space is empty.
    std::shared_ptr<const FreeSpace> find(const World& world, const AgentProfile& agent, const Deadline& deadline,
                                          std::span<const Gap> shut = {});

    /// How far from a shut gap a point must be, to lie clearly on one side of it.
    static double besideShutGap(SurfaceView surface);

private:
    struct CutFace {
        /// Of what was cut from it.
        std::optional<std::size_t> hash;
        std::vector<Triangle> pieces;
    };

    void restart(const World& world, const AgentProfile& agent, std::span<const Gap> shut);

    std::optional<std::uint64_t> version_;
    AgentProfile agent_;
    std::vector<Gap> shut_;
    std::multimap<FaceId, Polygon> seals_;
    std::vector<CutFace> faces_;
    std::size_t next_ = 0;
    std::shared_ptr<const FreeSpace> found_;
};

/// For each component, whether the search can get there from the query's start. Its goal does not matter. Nothing if
/// the agent cannot stand at the start. The space must be that of the query's agent.
std::optional<std::vector<bool>> findReachedComponents(const World& world, const Query& query, const FreeSpace& space);

} // namespace sightline
