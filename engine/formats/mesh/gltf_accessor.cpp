#include "formats/mesh/gltf_accessor.hpp"

#include "script/words.hpp"

#include "surface/surface_builder.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>
#include <span>

namespace sightline {
namespace {

/// Where a run of elements lies in the file, and how it is encoded.
struct Elements {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int componentType = 0;
    bool isNormalised = false;
};

template <class Component>
Result<std::vector<double>> decode(ByteSpan bytes, std::size_t stride, const Elements& run) {
    const std::size_t size = run.width * sizeof(Component);
    if (stride == 0) {
        stride = size;
    }
    if (run.offset > bytes.size() || (run.count > 0 && (run.count - 1) * stride + size > bytes.size() - run.offset)) {
        return failure("it promises " + std::to_string(run.count) + " elements, but its buffer view is too short");
    }
    std::vector<double> numbers(run.count * run.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Component value{};
        std::memcpy(&value, &bytes[run.offset + i / run.width * stride + i % run.width * sizeof(value)], sizeof(value));
        if constexpr (std::is_floating_point_v<Component>) {
            numbers[i] = widened(value);
        } else if (run.isNormalised) {
            numbers[i] = std::max(value / double{std::numeric_limits<Component>::max()}, -1.0);
        } else {
            numbers[i] = value;
        }
    }
    return numbers;
}

Result<std::vector<double>> readRun(GltfAccessors& accessors, const Elements& run) {
    const auto found = accessors.bytesOfView(run.view);
    if (!found) {
        return failure(found.error().message);
    }
    const ByteSpan bytes = *found;
    const tinygltf::BufferView* view = itemAt(accessors.model().bufferViews, run.view);
    switch (run.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return decode<std::int8_t>(bytes, view->byteStride, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return decode<std::uint8_t>(bytes, view->byteStride, run);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return decode<std::int16_t>(bytes, view->byteStride, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return decode<std::uint16_t>(bytes, view->byteStride, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return decode<std::uint32_t>(bytes, view->byteStride, run);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return decode<float>(bytes, view->byteStride, run);
    default:
        return failure(std::to_string(run.componentType) + " is not a component type");
    }
}

Result<> applySparse(GltfAccessors& accessors, const tinygltf::Accessor& accessor, Elements run,
                     std::vector<double>& numbers) {
    const auto& sparse = accessor.sparse;
    if (sparse.count < 0 || std::cmp_greater(sparse.count, accessor.count)) {
        return failure("it has more sparse values than elements");
    }
    run.view = sparse.values.bufferView;
    run.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    run.count = static_cast<std::size_t>(sparse.count);
    const auto values = readRun(accessors, run);
    if (!values) {
        return failure(values.error().message);
    }
    const auto indices =
        readRun(accessors, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), run.count,
                            1, sparse.indices.componentType});
    if (!indices) {
        return failure(indices.error().message);
    }
    for (std::size_t i = 0; i < values->size(); ++i) {
        const double index = (*indices)[i / run.width];
        if (!std::isfinite(index) || index < 0 || index >= static_cast<double>(accessor.count)) {
            return failure("a sparse value lies past its end");
        }
        numbers[static_cast<std::size_t>(index) * run.width + i % run.width] = (*values)[i];
    }
    return {};
}

} // namespace

double widened(float value) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), std::to_address(text.end()), value).ptr;
    return parseNumber({text.data(), static_cast<std::size_t>(end - text.data())}).value_or(value);
}

Result<ByteSpan> GltfAccessors::bytesOfView(int index) {
    const std::string name = "buffer view " + std::to_string(index);
    const tinygltf::BufferView* view = itemAt(model_.bufferViews, index);
    const tinygltf::Buffer* buffer = view != nullptr ? itemAt(model_.buffers, view->buffer) : nullptr;
    if (buffer != nullptr && view->byteOffset <= buffer->data.size() &&
        view->byteLength <= buffer->data.size() - view->byteOffset) {
        return ByteSpan(buffer->data).subspan(view->byteOffset, view->byteLength);
    }
    for (const std::string_view extension : meshoptExtensions) {
        if (view != nullptr && !decodedViews_.contains(index) && view->extensions.contains(std::string(extension))) {
            auto bytes = decodeMeshopt(model_, view->extensions.at(std::string(extension)));
            if (!bytes) {
                return failure(name, bytes.error());
            }
            decodedViews_[index] = std::move(*bytes);
        }
    }
    if (!decodedViews_.contains(index)) {
        return failure(name + " is missing, or runs past the end of its buffer");
    }
    return ByteSpan(decodedViews_.at(index));
}

Result<std::vector<double>> GltfAccessors::read(int index, int type) {
    const std::string name = "accessors[" + std::to_string(index) + ']';
    const tinygltf::Accessor* accessor = itemAt(model_.accessors, index);
    if (accessor == nullptr || accessor->type != type) {
        return failure(name + " is missing, or has the wrong type");
    }
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    // A sparse accessor can give any count without having the data, so the count is checked before allocating.
    if (accessor->count > 3 * maxMeshItems / width) {
        return failure(name + ": " + tooManyMeshItems());
    }
    const Elements run{accessor->bufferView,    accessor->byteOffset, accessor->count, width,
                       accessor->componentType, accessor->normalized};
    const bool startsAsZeros = run.view < 0 && accessor->sparse.isSparse;
    auto numbers = startsAsZeros ? std::vector<double>(run.count * run.width) : readRun(*this, run);
    if (!numbers) {
        return failure(name, numbers.error());
    }
    if (accessor->sparse.isSparse) {
        if (const auto applied = applySparse(*this, *accessor, run, *numbers); !applied) {
            return failure(name, applied.error());
        }
    }
    return numbers;
}

} // namespace sightline
