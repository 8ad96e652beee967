#include "session/attachment.hpp"

#include "debugger/recording.hpp"
#include "formats/map/baked_file.hpp"
#include "live/client.hpp"
#include "platform/files.hpp"
#include "script/words.hpp"

namespace sightline {
namespace {

std::string textOfMesh(const Mesh& mesh) {
    BakedSurface surface;
    surface.mesh = mesh;
    return bakedFileText(surface);
}

/// A game lets a link that is added replace the one with its id, so a changed link is not removed first.
std::vector<Action> editsForGame(const MapContents& from, const MapContents& to) {
    std::vector<Action> edits = editsBetween(from, to);
    std::erase_if(edits, [&](const Action& edit) {
        const auto* removal = std::get_if<op::Remove<Link>>(&edit);
        return removal != nullptr && findById(to.links, removal->id) != nullptr;
    });
    return edits;
}

Result<live::GameGreeting> awaitGreeting(live::Client& client, TaskMonitor* monitor) {
    const Deadline deadline(std::chrono::seconds(30));
    while (!deadline.hasPassed()) {
        if (const auto waiting = enterStage(monitor, "Waiting for the game"); !waiting) {
            return failure(waiting.error().message);
        }
        if (std::optional<live::News> news = client.next(std::chrono::milliseconds(50))) {
            if (const auto* loss = std::get_if<live::Loss>(&*news)) {
                return failure(loss->reason);
            }
            return std::get<live::GameGreeting>(std::move(*news));
        }
    }
    return failure("no game has answered in 30 seconds");
}

} // namespace

Attachment::Attachment(GameAddress game, std::string name, std::unique_ptr<live::Client> client)
    : game_(std::move(game)), name_(std::move(name)), client_(std::move(client)) {}
Attachment::~Attachment() = default;

Result<std::pair<std::unique_ptr<Attachment>, LoadedMap>> Attachment::connect(const GameAddress& game,
                                                                              TaskMonitor* monitor) {
    const auto address = live::Address::parse(game.address);
    if (!address) {
        return failure(address.error().message);
    }
    auto made =
        std::make_unique<Attachment>(game, address->text(), std::make_unique<live::Client>(*address, game.token));
    const auto greeting = awaitGreeting(*made->client_, monitor);
    if (!greeting) {
        return failure(made->name_, greeting.error());
    }
    const std::string mesh = textOfMesh(greeting->mesh);
    made->meshHash_ = hashOfText(mesh);
    made->takesEdits_ = greeting->takesEdits;
    MapFile file;
    const std::filesystem::path path =
        absolutePath(liveMeshFolder()) / ("game-" + made->meshHash_ + std::string(bakedFileEnding));
    file.surface = MeshSource{path};
    file.contents = greeting->contents;
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    return writeFileAtomically(path, mesh)
        .and_then([&] { return loadSurface("Game at " + made->name_, std::move(file), monitor); })
        .map([&](LoadedMap map) { return std::pair(std::move(made), std::move(map)); });
}

bool Attachment::hasNews() const {
    return client_ && client_->backlog() > 0;
}

bool Attachment::isBehind() const {
    constexpr std::size_t noticeable = 500;
    return client_ && client_->backlog() > noticeable;
}

void Attachment::add(const Operation& operation, ReplanLog& log) {
    // If the editor cannot run the searches as fast as the game does, it is better to list them than to fall behind.
    constexpr std::size_t mostToCheck = 2000;
    const auto check = client_->backlog() > mostToCheck ? ReplanLog::Check::Nothing : ReplanLog::Check::Result;
    if (const auto added = log.add(operation, check); !added) {
        notice = "The editor could not follow the game, and may now differ from it: " + added.error().message + '.';
    }
}

void Attachment::takeGreeting(const live::GameGreeting& greeting, ReplanLog& log) {
    if (hashOfText(textOfMesh(greeting.mesh)) != meshHash_ || !differOnlyByEdits(log.contents(), greeting.contents)) {
        loss_ = "the game has loaded another map";
        client_.reset();
        return;
    }
    loss_.clear();
    takesEdits_ = greeting.takesEdits;
    undoable_.clear();
    redoable_.clear();
    log.forgetAgents();
    for (Action& edit : editsBetween(log.contents(), greeting.contents)) {
        add({0, std::move(edit), {}, 0, {}}, log);
    }
}

void Attachment::receive(ReplanLog& log, const Deadline& deadline) {
    while (client_ && !deadline.hasPassed()) {
        const std::optional<live::News> news = client_->next();
        if (!news) {
            break;
        }
        if (const auto* operation = std::get_if<Operation>(&*news)) {
            add(*operation, log);
        } else if (const auto* loss = std::get_if<live::Loss>(&*news)) {
            // The first cause says more than the failures to connect again.
            loss_ = isConnected() ? loss->reason : loss_;
        } else {
            takeGreeting(std::get<live::GameGreeting>(*news), log);
        }
    }
    for (std::string& note : log.takeNotes()) {
        notice = std::move(note);
    }
}

bool Attachment::offer(const MapFile& from, const MapFile& wanted) {
    if (from.contents == wanted.contents && from.surface == wanted.surface) {
        return false;
    }
    if (!takesEdits()) {
        notice = isConnected() ? "That edit stays in the editor, since the game takes none without its token." : "";
        return false;
    }
    if (from.surface != wanted.surface || !differOnlyByEdits(from.contents, wanted.contents)) {
        notice = "That edit stays in the editor. A game takes only obstacles, zones, links and regions' costs.";
        return false;
    }
    notice.clear();
    redoable_ = {{editsForGame(from.contents, wanted.contents), editsForGame(wanted.contents, from.contents)}};
    redo();
    return true;
}

void Attachment::sendStep(std::vector<Step>& from, std::vector<Step>& to) {
    if (takesEdits() && !from.empty()) {
        client_->send(from.back().edits);
        to.push_back({std::move(from.back().opposite), std::move(from.back().edits)});
        from.pop_back();
    }
}

} // namespace sightline
