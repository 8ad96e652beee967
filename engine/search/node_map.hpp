#pragma once

#include "geometry/id.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>

namespace sightline {

using NodeId = Id<struct NodeTag>;

/// Values for the few nodes of a large graph that a search touches. Each node keeps its slot, in order of arrival,
/// until the map is cleared.
template <class Value>
class NodeMap {
public:
    using Slot = std::uint32_t;

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] std::span<Value> values() { return values_; }
    [[nodiscard]] std::span<const Value> values() const { return values_; }
    Value& operator[](Slot slot) { return values_[slot]; }
    const Value& operator[](Slot slot) const { return values_[slot]; }

    [[nodiscard]] const Value* find(NodeId node) const {
        const Bucket& bucket = buckets_[bucketOf(node)];
        return bucket.node.valid() ? &values_[bucket.slot] : nullptr;
    }

    [[nodiscard]] std::optional<Slot> findSlot(NodeId node) const {
        const Bucket& bucket = buckets_[bucketOf(node)];
        return bucket.node.valid() ? std::optional(bucket.slot) : std::nullopt;
    }

    /// The node's slot. If it has none yet, `make()` fills a new one, which moves the other values in memory.
    template <class Make>
    Slot slotOf(NodeId node, const Make& make) {
        Bucket& bucket = buckets_[bucketOf(node)];
        if (bucket.node.valid()) {
            return bucket.slot;
        }
        const auto slot = static_cast<Slot>(values_.size());
        values_.push_back(make());
        bucket = {node, slot};
        if (2 * values_.size() > buckets_.size()) {
            grow();
        }
        return slot;
    }

    void clear() {
        // Shrinking keeps the memory, but spares a short search from wiping the table of a long one.
        buckets_.assign(std::max(leastBuckets, std::bit_ceil(values_.size())), {});
        values_.clear();
    }

private:
    static constexpr std::size_t leastBuckets = 64;

    struct Bucket {
        NodeId node;
        Slot slot = 0;
    };

    [[nodiscard]] std::size_t bucketOf(NodeId node) const {
        const std::size_t mask = buckets_.size() - 1;
        std::size_t position = (node.index * std::uint64_t{0x9E3779B97F4A7C15} >> 32U) & mask;
        while (buckets_[position].node != node && buckets_[position].node.valid()) {
            position = (position + 1) & mask;
        }
        return position;
    }

    void grow() {
        spare_.swap(buckets_);
        buckets_.assign(2 * spare_.size(), {});
        for (const Bucket& bucket : spare_) {
            if (bucket.node.valid()) {
                buckets_[bucketOf(bucket.node)] = bucket;
            }
        }
        spare_.clear();
    }

    std::vector<Bucket> buckets_ = std::vector<Bucket>(leastBuckets);
    std::vector<Bucket> spare_;
    std::vector<Value> values_;
};

} // namespace sightline
