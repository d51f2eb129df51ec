// papan for C++17: a thin, header-only wrapper of papan.h, which documents each call.
//
// A call that fails throws papan::Error and changes nothing. Const calls on one object may overlap
// on several threads; no other call may. For what is not wrapped here, such as a batch, pass get()
// to the C function and its status to papan::check.
#ifndef PAPAN_HPP
#define PAPAN_HPP

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "papan.h"

namespace papan {

using Action = std::uint16_t;

class Error : public std::runtime_error {
  public:
    Error(papan_status status, const char *message) : runtime_error(message), status_(status) {}
    papan_status status() const noexcept { return status_; }

  private:
    papan_status status_;
};

inline void check(papan_status status) {
    if (status != PAPAN_OK) throw Error(status, papan_last_error());
}

namespace detail {

template <class T, void (*Free)(T *)> struct Deleter {
    void operator()(T *handle) const noexcept { Free(handle); }
};
template <class T, void (*Free)(T *)> using Handle = std::unique_ptr<T, Deleter<T, Free>>;

template <class T, class Function, class... Args> T value(Function function, Args... args) {
    T out{};
    check(function(args..., &out));
    return out;
}

// `spare` is the room for a text's NUL.
template <class List, class Function, class... Args>
List fill(std::size_t spare, Function function, Args... args) {
    List out(16, typename List::value_type{});
    std::size_t count = 0;
    papan_status status = function(args..., out.data(), out.size(), &count);
    if (status == PAPAN_BUFFER_TOO_SMALL) {
        out.resize(count + spare);
        status = function(args..., out.data(), out.size(), &count);
    }
    check(status);
    out.resize(count);
    return out;
}

template <class T, class... Args> std::vector<T> list(Args... args) {
    return fill<std::vector<T>>(0, args...);
}

template <class... Args> std::string text(Args... args) { return fill<std::string>(1, args...); }

// C would stop reading at a NUL, and so take the text for another.
inline const char *c_str(const std::string &text) {
    if (text.find('\0') != std::string::npos) throw Error(PAPAN_BAD_ARGUMENT, "a text holds a NUL");
    return text.c_str();
}

// A count or a seed. It takes 1e4, but throws on 0.5, which C++ would silently turn into 0.
template <class T> struct Whole {
    Whole() = default;
    template <class Number, std::enable_if_t<std::is_convertible_v<const Number &, T>, int> = 0>
    Whole(const Number &number) {
        if constexpr (std::is_floating_point_v<Number>) {
            const Number end = std::ldexp(Number{1}, std::numeric_limits<T>::digits);
            if (!(number >= 0 && number < end) || std::floor(number) < number) {
                const std::string cause = "a count or a seed must be a whole number from 0 to " +
                                          std::to_string(std::numeric_limits<T>::max()) + ", not " +
                                          std::to_string(number);
                throw Error(PAPAN_BAD_ARGUMENT, cause.c_str());
            }
        }
        value = static_cast<T>(number);
    }
    operator T() const noexcept { return value; }

    T value = 0;
};

} // namespace detail

// The legal actions, ascending. It uses the heap only if a later library has very many.
class Actions {
  public:
    explicit Actions(const papan_game *game) {
        papan_status status = papan_game_legal_actions(game, few_.data(), few_.size(), &size_);
        if (status != PAPAN_BUFFER_TOO_SMALL) {
            check(status);
        } else {
            many_ = detail::list<Action>(papan_game_legal_actions, game);
        }
    }

    const Action *begin() const noexcept { return many_.empty() ? few_.data() : many_.data(); }
    const Action *end() const noexcept { return begin() + size_; }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    Action operator[](std::size_t index) const noexcept { return begin()[index]; }

  private:
    std::array<Action, 256> few_;
    std::vector<Action> many_;
    std::size_t size_ = 0;
};

struct Outcome {
    std::optional<std::uint32_t> winner; // none in a draw
    std::string reason;
};

class Rng {
  public:
    explicit Rng(detail::Whole<std::uint64_t> seed, detail::Whole<std::uint64_t> stream = 0)
        : handle_(detail::value<papan_rng *>(papan_rng_new_stream, seed, stream)) {}
    Rng(const Rng &other) : Rng(other.state()) {}
    Rng(Rng &&) noexcept = default;
    Rng &operator=(Rng other) noexcept {
        handle_.swap(other.handle_);
        return *this;
    }

    std::uint64_t state() const {
        return detail::value<std::uint64_t>(papan_rng_state, handle_.get());
    }
    papan_rng *get() noexcept { return handle_.get(); }

  private:
    detail::Handle<papan_rng, papan_rng_free> handle_;
};

// A game that has been moved from can be assigned to or destroyed. Any other call on it throws.
class Game {
  public:
    explicit Game(const std::string &rules)
        : Game(make(papan_game_new, detail::c_str(rules), nullptr)) {}
    Game(const std::string &rules, const std::string &position)
        : Game(make(papan_game_new, detail::c_str(rules), detail::c_str(position))) {}
    // Takes ownership of a handle from the C interface.
    static Game adopt(papan_game *handle) noexcept { return Game(Handle(handle)); }
    static Game from_json(const std::string &json) {
        return make(papan_game_from_json, detail::c_str(json));
    }
    static Game load(const std::string &path) { return make(papan_game_load, detail::c_str(path)); }

    Game(const Game &other) : Game(make(papan_game_copy, other.get())) {}
    Game(Game &&) noexcept = default;
    Game &operator=(Game &&) noexcept = default;
    // Reuses this game's memory.
    Game &operator=(const Game &other) {
        if (!handle_) return *this = Game(other);
        check(papan_game_copy_into(other.get(), get()));
        return *this;
    }
    Game without_history() const { return make(papan_game_copy_without_history, get()); }
    void restart(const Game &from) { check(papan_game_copy_position_into(from.get(), get())); }
    bool operator==(const Game &other) const { return ask<bool>(papan_game_equals, other.get()); }
    bool operator!=(const Game &other) const { return !(*this == other); }

    papan_game *get() noexcept { return handle_.get(); }
    const papan_game *get() const noexcept { return handle_.get(); }

    // The rules and the position.
    std::string name() const { return text(papan_game_name); }
    std::string rules() const { return text(papan_game_rules); }
    std::string option(const std::string &name) const {
        return text(papan_game_option, detail::c_str(name));
    }
    std::string position() const { return text(papan_game_position); }
    std::string diagram() const { return text(papan_game_diagram); }
    std::string svg() const { return text(papan_game_svg); }
    std::string replay(detail::Whole<std::size_t> max_frames = 500) const {
        return text(papan_game_replay, max_frames);
    }
    std::uint32_t num_players() const { return ask<std::uint32_t>(papan_game_num_players); }
    std::uint32_t num_actions() const { return ask<std::uint32_t>(papan_game_num_actions); }
    std::uint32_t player() const { return ask<std::uint32_t>(papan_game_player); }
    bool is_chance() const { return ask<bool>(papan_game_is_chance); }
    bool is_mid_chain() const { return ask<bool>(papan_game_is_mid_chain); }
    bool is_over() const { return ask<bool>(papan_game_is_over); }
    std::uint64_t key() const { return ask<std::uint64_t>(papan_game_key); }
    std::uint64_t repetition_key() const { return ask<std::uint64_t>(papan_game_repetition_key); }
    std::vector<std::uint32_t> scores() const { return list<std::uint32_t>(papan_game_scores); }
    std::vector<double> returns() const { return list<double>(papan_game_returns); }
    // One player's score, without the heap.
    std::uint32_t score(std::uint32_t player) const {
        std::array<std::uint32_t, 16> all;
        if (player >= ask<std::size_t>(papan_game_scores, all.data(), all.size())) {
            throw Error(PAPAN_BAD_ARGUMENT, "there is no such player");
        }
        return all[player];
    }
    std::optional<Outcome> outcome() const {
        std::int32_t winner = 0;
        auto reason = ask<std::uint32_t>(papan_game_outcome, &winner);
        if (winner == PAPAN_UNFINISHED) return std::nullopt;
        Outcome result{std::nullopt, detail::text(papan_reason_name, reason)};
        if (winner != PAPAN_DRAW) result.winner = static_cast<std::uint32_t>(winner);
        return result;
    }
    std::vector<std::uint8_t> observation(std::uint32_t player) const {
        return list<std::uint8_t>(papan_game_observation, player);
    }
    std::vector<std::uint8_t> observation_bounds() const {
        return list<std::uint8_t>(papan_game_observation_bounds);
    }

    // Each game's board.
    papan_chongkak_board chongkak_board() const {
        return ask<papan_chongkak_board>(papan_game_chongkak_board);
    }
    papan_dam_board dam_board() const { return ask<papan_dam_board>(papan_game_dam_board); }
    papan_dam_haji_board dam_haji_board() const {
        return ask<papan_dam_haji_board>(papan_game_dam_haji_board);
    }
    papan_apit_board apit_board() const { return ask<papan_apit_board>(papan_game_apit_board); }
    papan_pacheh_board pacheh_board() const {
        return ask<papan_pacheh_board>(papan_game_pacheh_board);
    }
    std::vector<papan_cell> pacheh_route(std::uint32_t seat) const {
        return list<papan_cell>(papan_game_pacheh_route, seat);
    }
    std::vector<papan_cell> pacheh_x_squares() const {
        return list<papan_cell>(papan_game_pacheh_x_squares);
    }

    // The moves.
    Actions legal_actions() const { return Actions(get()); }
    std::vector<std::string> legal_moves() const {
        std::vector<std::string> moves;
        for (Action action : legal_actions()) moves.push_back(to_move(action));
        return moves;
    }
    std::vector<std::pair<Action, double>> chance_outcomes() const {
        std::vector<Action> actions(num_actions());
        std::vector<double> odds(actions.size());
        auto count =
            ask<std::size_t>(papan_game_chance_outcomes, actions.data(), odds.data(), odds.size());
        std::vector<std::pair<Action, double>> outcomes;
        for (std::size_t i = 0; i < count; i++) outcomes.emplace_back(actions[i], odds[i]);
        return outcomes;
    }
    bool is_legal(Action action) const { return ask<bool>(papan_game_is_legal, action); }
    Action to_action(const std::string &move) const {
        return ask<Action>(papan_game_to_action, detail::c_str(move));
    }
    std::string to_move(Action action) const { return text(papan_game_to_move, action); }
    papan_meaning meaning(Action action) const {
        return ask<papan_meaning>(papan_game_meaning, action);
    }
    std::vector<papan_event> events(Action action) const {
        return list<papan_event>(papan_game_events, action);
    }
    Action random_action(Rng &rng) const {
        return ask<Action>(papan_game_random_action, rng.get());
    }
    std::uint64_t perft(detail::Whole<std::uint32_t> depth) const {
        return ask<std::uint64_t>(papan_game_perft, depth, nullptr, nullptr);
    }

    // Playing.
    void apply(Action action) { check(papan_game_apply(get(), action)); }
    void apply_move(const std::string &move) {
        check(papan_game_apply_move(get(), detail::c_str(move)));
    }
    void play(const std::string &moves) { check(papan_game_play(get(), detail::c_str(moves))); }
    std::uint32_t throw_shells(Rng &rng) {
        return detail::value<std::uint32_t>(papan_game_throw, get(), rng.get());
    }
    void undo() { check(papan_game_undo(get())); }

    // The record.
    std::string start() const { return text(papan_game_start); }
    std::size_t num_moves() const { return ask<std::size_t>(papan_game_num_moves); }
    std::vector<Action> actions() const { return list<Action>(papan_game_actions); }
    std::string history() const { return text(papan_game_history); }
    std::string last_move() const { return text(papan_game_last_move); }
    std::map<std::string, std::string> tags() const {
        std::map<std::string, std::string> all;
        for (std::size_t i = 0, count = ask<std::size_t>(papan_game_num_tags); i < count; i++) {
            all[text(papan_game_tag_name, i)] = text(papan_game_tag_value, i);
        }
        return all;
    }
    void set_tag(const std::string &name, const std::string &value) {
        check(papan_game_set_tag(get(), detail::c_str(name), detail::c_str(value)));
    }
    void remove_tag(const std::string &name) {
        check(papan_game_remove_tag(get(), detail::c_str(name)));
    }
    std::string to_json() const { return text(papan_game_to_json); }
    std::string to_pdn() const { return text(papan_game_to_pdn); }
    void save(const std::string &path) const { check(papan_game_save(get(), detail::c_str(path))); }

  private:
    using Handle = detail::Handle<papan_game, papan_game_free>;
    explicit Game(Handle handle) noexcept : handle_(std::move(handle)) {}

    template <class... Args> static Game make(Args... args) {
        return adopt(detail::value<papan_game *>(args...));
    }
    template <class T, class Function, class... Args> T ask(Function function, Args... args) const {
        return detail::value<T>(function, get(), args...);
    }
    template <class T, class Function, class... Args>
    std::vector<T> list(Function function, Args... args) const {
        return detail::list<T>(function, get(), args...);
    }
    template <class Function, class... Args>
    std::string text(Function function, Args... args) const {
        return detail::text(function, get(), args...);
    }

    Handle handle_;
};

// An opponent. The first budget to run out ends a search, and a budget of 0 is none.
class Agent {
  public:
    static Agent mcts(detail::Whole<std::uint64_t> simulations, double seconds = 0,
                      detail::Whole<std::uint64_t> seed = 1) {
        return Agent(
            detail::value<papan_agent *>(papan_agent_new_mcts, simulations, seconds, seed));
    }
    static Agent alpha_beta(detail::Whole<std::uint32_t> depth,
                            detail::Whole<std::uint64_t> nodes = 0, double seconds = 0,
                            detail::Whole<std::uint64_t> seed = 1) {
        return Agent(
            detail::value<papan_agent *>(papan_agent_new_alpha_beta, depth, nodes, seconds, seed));
    }

    Action choose(const Game &game) const {
        return detail::value<Action>(papan_agent_choose, get(), game.get(), nullptr, nullptr);
    }
    std::vector<double> values(const Game &game) const {
        return detail::list<double>(papan_agent_values, get(), game.get(), nullptr, nullptr);
    }
    const papan_agent *get() const noexcept { return handle_.get(); }

  private:
    explicit Agent(papan_agent *handle) : handle_(handle, papan_agent_free) {}

    // An agent never changes, so copies can share it.
    std::shared_ptr<papan_agent> handle_;
};

} // namespace papan

#endif // PAPAN_HPP
