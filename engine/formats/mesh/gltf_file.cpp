#include "formats/mesh/gltf_file.hpp"

#include "formats/mesh/gltf_compression.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/json_reader.hpp"

#include <cmath>
#include <cstring>
#include <limits>

namespace sightline {
namespace {

/// The magic word, the version, the file's length, and the length and type of its JSON chunk.
using GlbHeader = std::array<std::uint32_t, 5>;

std::string wrongGltfVersion(const std::string& version) {
    return "it is glTF version " + version + ", but only version 2 is read; export or convert it as glTF 2";
}

/// The JSON chunk of a GLB file. Fails if the lengths in its header do not fit the file.
Result<std::string> jsonChunkOf(const std::string& glb) {
    GlbHeader header{};
    std::memcpy(header.data(), glb.data(), std::min(glb.size(), sizeof(header)));
    const auto [magic, version, length, chunkLength, chunkType] = header;
    if (glb.size() < sizeof(header) || length > glb.size() || chunkLength > glb.size() - sizeof(header)) {
        return failure("the file is cut short: its header promises " + std::to_string(length) + " bytes, but it has " +
                       std::to_string(glb.size()));
    }
    if (version != 2) {
        return failure(wrongGltfVersion(std::to_string(version)));
    }
    // tinygltf forgets the binary chunk's own header when it checks that the chunk fits, and would read past the end.
    constexpr std::size_t chunkHeader = 8;
    if (const std::size_t second = sizeof(header) + chunkLength; second + chunkHeader <= length) {
        std::uint32_t dataLength = 0;
        std::memcpy(&dataLength, glb.data() + second, sizeof(dataLength));
        if (const std::size_t room = length - second - chunkHeader; dataLength > room) {
            return failure("its binary chunk promises " + std::to_string(dataLength) + " bytes, but has room for " +
                           std::to_string(room));
        }
    }
    return glb.substr(sizeof(header), chunkLength);
}

/// A copy of a GLB file, with its JSON chunk replaced.
std::vector<unsigned char> repacked(const std::string& glb, std::string json) {
    GlbHeader header{};
    std::memcpy(header.data(), glb.data(), sizeof(header));
    auto& [magic, version, length, chunkLength, chunkType] = header;
    const std::size_t restBegins = sizeof(header) + chunkLength;
    const std::string_view rest =
        std::string_view(glb).substr(restBegins, std::max<std::size_t>(length, restBegins) - restBegins);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    chunkLength = static_cast<std::uint32_t>(json.size());
    length = static_cast<std::uint32_t>(sizeof(header) + json.size() + rest.size());
    std::vector<unsigned char> bytes(length);
    std::memcpy(bytes.data(), header.data(), sizeof(header));
    std::ranges::copy(rest, std::ranges::copy(json, bytes.begin() + sizeof(header)).out);
    return bytes;
}

void checkGltfVersion(JsonObject& root) {
    const auto asset = root.find("asset");
    if (const auto version = asset ? JsonObject(*asset).find("version") : std::nullopt) {
        const std::string number = version->json().is_string() ? version->text() : version->json().dump();
        if (!number.starts_with('2')) {
            throw JsonFault(wrongGltfVersion(quote(number)));
        }
    } else if (const auto meshes = root.find("meshes"); meshes && meshes->json().is_object()) {
        // Version 1 need not say so, but it keeps things by name where version 2 has lists.
        throw JsonFault(wrongGltfVersion("1"));
    }
}

/// Whether the extension is understood, or concerns only how a scene looks, sounds, moves or is described.
bool isReadable(const std::string& extension) {
    static const std::vector<std::string_view> parts =
        words("KHR_mesh_quantization KHR_draco_mesh_compression _meshopt_compression EXT_mesh_gpu_instancing "
              "EXT_mesh_manifold EXT_mesh_features EXT_instance_features _materials_ _texture_ _lights_ _techniques_ "
              "_packing_ _primitive_outline _edge_visibility KHR_node_visibility KHR_node_selectability "
              "KHR_node_hoverability _animation KHR_interactivity _audio _physics_ _collider KHR_implicit_shapes _xmp "
              "_metadata _bim_data AGI_articulations GODOT_single_root MSFT_lod");
    return std::ranges::any_of(parts, [&](std::string_view part) { return extension.find(part) != std::string::npos; });
}

bool hasExtension(const Json& owner, std::string_view name) {
    return owner.contains("extensions") && owner["extensions"].contains(std::string(name));
}

/// tinygltf wants data for every buffer, but the one that meshopt's views unpack into has none.
void fillFallbackBuffers(Json& json, bool isBinary) {
    for (Json& buffer : json["buffers"]) {
        const bool isBinaryChunk = isBinary && &buffer == &json["buffers"].front();
        const bool isFallback = std::ranges::any_of(
            meshoptExtensions, [&](std::string_view extension) { return hasExtension(buffer, extension); });
        if (buffer.is_object() && (isFallback || (!buffer.contains("uri") && !isBinaryChunk))) {
            buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
        }
    }
}

/// tinygltf also wants a buffer view for every list of indices, but Draco's are in its own data.
void dropDracoIndices(Json& json) {
    const Json& accessors = json["accessors"];
    for (Json& mesh : json["meshes"]) {
        if (!mesh.contains("primitives")) {
            continue;
        }
        for (Json& primitive : mesh["primitives"]) {
            if (!hasExtension(primitive, dracoExtension)) {
                continue;
            }
            const Json index = primitive.value("indices", Json());
            if (index.is_number_unsigned() && accessors.is_array() && index < accessors.size() &&
                !accessors[index.get<std::size_t>()].contains("bufferView")) {
                primitive.erase("indices");
            }
        }
    }
}

/// glTF lets an integer be written as 2.0, which tinygltf would refuse, or take for a key that is left out.
void makeWholeNumbersIntegers(Json& json) {
    if (json.is_structured()) {
        std::ranges::for_each(json, makeWholeNumbersIntegers);
    } else if (json.is_number_float()) {
        if (const double number = json.get<double>();
            number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number)) {
            json = static_cast<unsigned>(number);
        }
    }
}

/// Checks what the file needs, and returns its JSON in a form that tinygltf takes.
std::string preparedJson(Json json, bool isBinary) {
    makeWholeNumbersIntegers(json);
    JsonObject root({json, ""});
    checkGltfVersion(root);
    bool needsMeshopt = false;
    for (const JsonValue& extension : root.itemsOf("extensionsRequired")) {
        if (!isReadable(extension.text())) {
            extension.fail(quote(extension.text()) +
                           " is not supported, and may change the geometry; export again without it");
        }
        needsMeshopt = needsMeshopt || std::ranges::count(meshoptExtensions, extension.text()) > 0;
    }
    if (needsMeshopt && json.contains("buffers")) {
        fillFallbackBuffers(json, isBinary);
    }
    if (json.contains("meshes") && json.contains("accessors")) {
        dropDracoIndices(json);
    }
    return json.dump();
}

/// File access for tinygltf, which reads only regular files and adds each path that it is asked for to `asked`.
tinygltf::FsCallbacks plainFilesOnly(std::vector<std::filesystem::path>& asked) {
    return {[](const std::string& path, void* list) {
                // tinygltf also looks in the working folder, but a file of the same name there belongs to another
                // model.
                if (path.starts_with("./")) {
                    return false;
                }
                static_cast<std::vector<std::filesystem::path>*>(list)->push_back(absolutePath(path));
                std::error_code ignored;
                return std::filesystem::is_regular_file(path, ignored);
            },
            [](const std::string& path, void*) { return path; },
            [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void*) {
                return readBinaryFile(path)
                    .map([&](const std::string& bytes) { out->assign(bytes.begin(), bytes.end()); })
                    .map_error([&](const Error& cause) { *error = cause.message; })
                    .has_value();
            },
            nullptr, &asked};
}

} // namespace

Result<tinygltf::Model> loadGltf(const std::string& bytes, const std::filesystem::path& folder,
                                 std::vector<std::filesystem::path>& inputs) {
    const bool isBinary = bytes.starts_with("glTF");
    // Our own parser goes first: it gives the place of a syntax error, and refuses nesting that would overflow the
    // stack.
    const auto text = (isBinary ? jsonChunkOf(bytes) : decodeText(bytes)).and_then(parseJson).and_then([&](Json json) {
        return catchJsonFault([&] { return preparedJson(std::move(json), isBinary); });
    });
    if (!text) {
        return failure(text.error().message);
    }
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(plainFilesOnly(inputs));
    loader.SetStoreOriginalJSONForExtrasAndExtensions(true);
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string ignored;
    try {
        bool isLoaded = false;
        if (isBinary) {
            const std::vector<unsigned char> binary = repacked(bytes, *text);
            isLoaded = loader.LoadBinaryFromMemory(&model, &error, &ignored, binary.data(),
                                                   static_cast<unsigned>(binary.size()), folder.string());
        } else {
            isLoaded = loader.LoadASCIIFromString(&model, &error, &ignored, text->data(),
                                                  static_cast<unsigned>(text->size()), folder.string());
        }
        if (isLoaded) {
            return model;
        }
    } catch (const std::logic_error& fault) {
        error = fault.what();
    }
    return failure("it is not valid glTF 2: " + std::string(split(error, '\n').front()));
}

} // namespace sightline
