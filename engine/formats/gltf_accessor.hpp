#pragma once

#include <sightline/result.hpp>

#include <tiny_gltf.h>

namespace sightline {

/// The numbers of an accessor of this TINYGLTF_TYPE, with sparse values and normalisation applied. tinygltf checks
/// no offsets or counts, so they are all checked here. The caller must have bounded its count.
Result<std::vector<double>> readAccessor(const tinygltf::Model& model, int index, int type);

/// Null if the file names an item that it does not have.
template <class Item>
const Item* itemAt(const std::vector<Item>& items, int index) {
    return index >= 0 && std::cmp_less(index, items.size()) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

} // namespace sightline
