#pragma once

#include "session/log_player.hpp"

namespace sightline {

namespace live {
class Client;
struct GameGreeting;
} // namespace live

/// Where a game listens, as the user gives it.
struct GameAddress {
    /// A port, an IP address, or both. Empty for the usual ones.
    std::string address;
    std::string token;
};

/// The editor's end of the live link. It feeds a player's log, and sends the user's edits to the game.
class Attachment {
public:
    /// Waits for the game's greeting. The map is the game's, as it is now.
    static Result<std::pair<std::unique_ptr<Attachment>, LoadedMap>> connect(const GameAddress& game,
                                                                             TaskMonitor* monitor);

    Attachment(GameAddress game, std::string name, std::unique_ptr<live::Client> client);
    Attachment(const Attachment&) = delete;
    Attachment(Attachment&&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    Attachment& operator=(Attachment&&) = delete;
    ~Attachment();

    [[nodiscard]] const GameAddress& game() const { return game_; }
    /// Such as "127.0.0.1:7447".
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool isConnected() const { return loss_.empty(); }
    /// Why it is not connected. It keeps trying, unless the game has another map.
    [[nodiscard]] const std::string& loss() const { return loss_; }
    [[nodiscard]] bool hasOtherMap() const { return client_ == nullptr; }
    [[nodiscard]] bool takesEdits() const { return takesEdits_ && isConnected(); }
    [[nodiscard]] bool hasNews() const;
    /// Whether the game has sent much that the editor has yet to read.
    [[nodiscard]] bool isBehind() const;
    /// The last thing that the user should be told. Empty if there is none.
    std::string notice;

    /// Adds the game's news to the log.
    void receive(ReplanLog& log, const Deadline& deadline);
    /// Sends the change to the game, if it is one that the game takes. It shows once the game has made it.
    bool offer(const MapFile& from, const MapFile& wanted);
    /// These send the opposite of an edit that was sent.
    void undo() { sendStep(undoable_, redoable_); }
    void redo() { sendStep(redoable_, undoable_); }
    [[nodiscard]] bool canUndo() const { return takesEdits() && !undoable_.empty(); }
    [[nodiscard]] bool canRedo() const { return takesEdits() && !redoable_.empty(); }

private:
    struct Step {
        std::vector<Action> edits;
        std::vector<Action> opposite;
    };

    void takeGreeting(const live::GameGreeting& greeting, ReplanLog& log);
    void add(const Operation& operation, ReplanLog& log);
    void sendStep(std::vector<Step>& from, std::vector<Step>& to);

    GameAddress game_;
    std::string name_;
    std::unique_ptr<live::Client> client_;
    std::string meshHash_;
    std::string loss_;
    bool takesEdits_ = false;
    std::vector<Step> undoable_;
    std::vector<Step> redoable_;
};

} // namespace sightline
