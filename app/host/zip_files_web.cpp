#include "host/zip_files.hpp"

#include "platform/files.hpp"

#include <unzip.h>
#include <zip.h>

#include <array>
#include <ctime>

namespace sightline::host {
namespace {

namespace fs = std::filesystem;

bool addToZip(zipFile archive, const std::string& name, std::string_view bytes) {
    const std::time_t now = std::time(nullptr);
    const std::tm& local = *std::localtime(&now);
    const zip_fileinfo made{
        {local.tm_sec, local.tm_min, local.tm_hour, local.tm_mday, local.tm_mon, local.tm_year}, 0, 0, 0};
    constexpr uLong nameIsUtf8 = 1U << 11U;
    return zipOpenNewFileInZip4(archive, name.c_str(), &made, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, nullptr, 0, 0,
                                nameIsUtf8) == ZIP_OK &&
           zipWriteInFileInZip(archive, bytes.data(), bytes.size()) == ZIP_OK && zipCloseFileInZip(archive) == ZIP_OK;
}

Result<std::string> currentFileIn(unzFile archive, const unz_file_info64& info) {
    if ((info.flag & 1U) != 0) {
        return failure("it has a password");
    }
    std::string bytes(static_cast<std::size_t>(info.uncompressed_size), '\0');
    if (unzOpenCurrentFile(archive) != UNZ_OK ||
        unzReadCurrentFile(archive, bytes.data(), bytes.size()) != std::ssize(bytes) ||
        unzCloseCurrentFile(archive) != UNZ_OK) {
        return failure("it is damaged, or packed by a method other than Deflate");
    }
    return bytes;
}

} // namespace

Result<std::string> zipped(std::span<const fs::path> files) {
    const fs::path scratch = fs::temp_directory_path() / "download.zip";
    const fs::path folder = commonFolderOf(files);
    zipFile archive = zipOpen(scratch.c_str(), APPEND_STATUS_CREATE);
    bool isWhole = true;
    for (const fs::path& file : files) {
        const auto bytes = readBinaryFile(file);
        isWhole = isWhole && bytes && addToZip(archive, file.lexically_relative(folder), *bytes);
    }
    isWhole = zipClose(archive, nullptr) == ZIP_OK && isWhole;
    Result<std::string> bytes = isWhole ? readBinaryFile(scratch) : failure("the files could not be packed into a zip");
    fs::remove(scratch);
    return bytes;
}

Result<std::vector<fs::path>> unzip(const fs::path& zip, const fs::path& folder) {
    const std::string zipName = zip.filename();
    const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen64(zip.c_str()), unzClose);
    if (!archive) {
        return failure(zipName + ": this is not a zip file, or it is cut short");
    }
    std::vector<fs::path> files;
    std::uintmax_t total = 0;
    for (int found = unzGoToFirstFile(archive.get()); found != UNZ_END_OF_LIST_OF_FILE;
         found = unzGoToNextFile(archive.get())) {
        unz_file_info64 info{};
        std::array<char, 1024> name{};
        if (found != UNZ_OK || unzGetCurrentFileInfo64(archive.get(), &info, name.data(), name.size() - 1, nullptr, 0,
                                                       nullptr, 0) != UNZ_OK) {
            return failure(zipName + ": its list of files is damaged");
        }
        if (info.uncompressed_size > maxFileBytes || (total += info.uncompressed_size) > maxFileBytes) {
            return failure(zipName + ": unpacked, it is larger than the limit of 1 GiB");
        }
        const fs::path path = pathFrom(folder, name.data());
        if (!isInside(folder, path)) {
            return failure(zipName + ": " + name.data() + " lies outside its folder");
        }
        // macOS adds a shadow of each file.
        if (!path.has_filename() || path.filename().string().starts_with("._")) {
            continue;
        }
        std::error_code ignored;
        fs::create_directories(path.parent_path(), ignored);
        const Result<> written = currentFileIn(archive.get(), info).and_then([&](const std::string& bytes) {
            return writeFileAtomically(path, bytes);
        });
        if (!written) {
            return failure(zipName + ": " + name.data(), written.error());
        }
        files.push_back(path);
    }
    return files;
}

} // namespace sightline::host
