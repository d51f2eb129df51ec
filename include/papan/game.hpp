// A game with its history, tags and annotations.
#ifndef PAPAN_GAME_HPP
#define PAPAN_GAME_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "detail.hpp"
#include "moves.hpp"
#include "progress.hpp"
#include "rng.hpp"

namespace papan {

struct Outcome {
    std::optional<std::uint32_t> winner; // none in a draw
    std::string reason;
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
    static Game from_pdn(const std::string &text,
                         const std::optional<std::string> &rules = std::nullopt) {
        return make(papan_game_from_pdn, detail::c_str(text), detail::c_str_or_null(rules));
    }
    static Game load(const std::string &path) { return make(papan_game_load, detail::c_str(path)); }
    static Game from_board(const std::string &rules, const papan_chongkak_board &board,
                           std::uint32_t player) {
        return make(papan_game_from_chongkak_board, detail::c_str(rules), &board, player);
    }
    static Game from_board(const std::string &rules, const papan_dam_board &board,
                           std::uint32_t player) {
        return make(papan_game_from_dam_board, detail::c_str(rules), &board, player);
    }
    static Game from_board(const std::string &rules, const papan_dam_haji_board &board,
                           std::uint32_t player) {
        return make(papan_game_from_dam_haji_board, detail::c_str(rules), &board, player);
    }
    static Game from_board(const std::string &rules, const papan_apit_board &board,
                           std::uint32_t player) {
        return make(papan_game_from_apit_board, detail::c_str(rules), &board, player);
    }
    static Game from_board(const std::string &rules, const papan_pacheh_board &board,
                           std::uint32_t player) {
        return make(papan_game_from_pacheh_board, detail::c_str(rules), &board, player);
    }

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
    Game after(Action action) const { return make(papan_game_after, get(), action); }
    Game at(detail::Unsigned<std::size_t> num_moves) const {
        return make(papan_game_at, get(), num_moves);
    }
    void restart(const Game &from) { check(papan_game_copy_position_into(from.get(), get())); }
    bool operator==(const Game &other) const { return value<bool>(papan_game_equals, other.get()); }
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
    std::string svg(bool flipped = false, const std::vector<std::string> &arrows = {}) const {
        std::vector<const char *> texts;
        for (const std::string &arrow : arrows) texts.push_back(detail::c_str(arrow));
        return text(papan_game_svg, flipped, texts.data(), texts.size());
    }
    std::string replay(detail::Unsigned<std::size_t> max_frames = 500) const {
        return text(papan_game_replay, max_frames);
    }
    std::uint32_t num_players() const { return value<std::uint32_t>(papan_game_num_players); }
    std::uint32_t num_actions() const { return value<std::uint32_t>(papan_game_num_actions); }
    std::uint32_t player() const { return value<std::uint32_t>(papan_game_player); }
    bool is_chance() const { return value<bool>(papan_game_is_chance); }
    bool is_mid_chain() const { return value<bool>(papan_game_is_mid_chain); }
    bool must_capture() const { return value<bool>(papan_game_must_capture); }
    bool is_over() const { return value<bool>(papan_game_is_over); }
    std::uint64_t key() const { return value<std::uint64_t>(papan_game_key); }
    std::uint64_t repetition_key() const { return value<std::uint64_t>(papan_game_repetition_key); }
    std::size_t repetitions() const { return value<std::size_t>(papan_game_repetitions); }
    std::vector<std::uint32_t> scores() const { return list<std::uint32_t>(papan_game_scores); }
    std::vector<double> returns() const { return list<double>(papan_game_returns); }
    // One player's score, without the heap.
    std::uint32_t score(std::uint32_t player) const {
        std::array<std::uint32_t, 16> all;
        if (player >= value<std::size_t>(papan_game_scores, all.data(), all.size())) {
            throw Error(PAPAN_BAD_ARGUMENT, "there is no such player");
        }
        return all[player];
    }
    std::optional<Outcome> outcome() const {
        std::int32_t winner = 0;
        auto reason = value<std::uint32_t>(papan_game_outcome, &winner);
        if (winner == PAPAN_UNFINISHED) return std::nullopt;
        Outcome result{std::nullopt, detail::text(papan_reason_name, reason)};
        if (winner != PAPAN_DRAW) result.winner = static_cast<std::uint32_t>(winner);
        return result;
    }
    std::vector<std::uint8_t> observation(std::uint32_t player) const {
        return list<std::uint8_t>(papan_game_observation, player);
    }
    std::vector<std::size_t> observation_shape() const {
        return list<std::size_t>(papan_game_observation_shape);
    }
    std::vector<std::uint8_t> observation_bounds() const {
        return list<std::uint8_t>(papan_game_observation_bounds);
    }

    // Each game's board.
    papan_chongkak_board chongkak_board() const {
        return value<papan_chongkak_board>(papan_game_chongkak_board);
    }
    papan_dam_board dam_board() const { return value<papan_dam_board>(papan_game_dam_board); }
    papan_dam_haji_board dam_haji_board() const {
        return value<papan_dam_haji_board>(papan_game_dam_haji_board);
    }
    papan_apit_board apit_board() const { return value<papan_apit_board>(papan_game_apit_board); }
    papan_pacheh_board pacheh_board() const {
        return value<papan_pacheh_board>(papan_game_pacheh_board);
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
    std::vector<WholeMove> whole_moves() const {
        const detail::Handle<papan_whole_moves, papan_whole_moves_free> all(
            value<papan_whole_moves *>(papan_game_whole_moves));
        std::vector<WholeMove> moves(
            detail::value<std::size_t>(papan_whole_moves_count, all.get()));
        for (std::size_t i = 0; i < moves.size(); i++) {
            moves[i] = {detail::list<Action>(papan_whole_moves_actions, all.get(), i),
                        detail::text(papan_whole_moves_text, all.get(), i),
                        detail::list<papan_place>(papan_whole_moves_captured, all.get(), i)};
        }
        return moves;
    }
    std::vector<std::uint8_t> action_mask() const {
        return detail::flags(papan_game_action_mask, get());
    }
    std::vector<std::pair<Action, double>> chance_outcomes() const {
        std::vector<Action> actions(num_actions());
        std::vector<double> odds(actions.size());
        auto count = value<std::size_t>(papan_game_chance_outcomes, actions.data(), odds.data(),
                                        odds.size());
        std::vector<std::pair<Action, double>> outcomes;
        for (std::size_t i = 0; i < count; i++) outcomes.emplace_back(actions[i], odds[i]);
        return outcomes;
    }
    bool is_legal(Action action) const { return value<bool>(papan_game_is_legal, action); }
    bool is_legal_move(const std::string &move) const {
        return value<bool>(papan_game_is_legal_move, detail::c_str(move));
    }
    Action to_action(const std::string &move) const {
        return value<Action>(papan_game_to_action, detail::c_str(move));
    }
    std::string to_move(Action action) const { return text(papan_game_to_move, action); }
    papan_meaning meaning(Action action) const {
        return value<papan_meaning>(papan_game_meaning, action);
    }
    Action action_between(papan_place source, papan_place target) const {
        return value<Action>(papan_game_action_between, source, target);
    }
    std::vector<papan_event> events(Action action) const {
        return list<papan_event>(papan_game_events, action);
    }
    Action random_action(Rng &rng) const {
        return value<Action>(papan_game_random_action, rng.get());
    }
    std::uint64_t perft(detail::Unsigned<std::uint32_t> depth,
                        const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return value<std::uint64_t>(papan_game_perft, depth, callback, context);
        });
    }
    std::uint64_t perft_whole(detail::Unsigned<std::uint32_t> depth,
                              const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return value<std::uint64_t>(papan_game_perft_whole, depth, callback, context);
        });
    }

    // Playing.
    void apply(Action action) { check(papan_game_apply(get(), action)); }
    void apply_move(const std::string &move) {
        check(papan_game_apply_move(get(), detail::c_str(move)));
    }
    void apply_whole(const std::string &move) {
        check(papan_game_apply_whole(get(), detail::c_str(move)));
    }
    void apply_whole(const WholeMove &move) { apply_whole(move.text); }
    void apply_first_whole(const std::vector<Action> &line) {
        check(papan_game_apply_first_whole(get(), line.data(), line.size()));
    }
    void play(const std::string &moves) { check(papan_game_play(get(), detail::c_str(moves))); }
    void play_actions(const std::vector<Action> &actions) {
        check(papan_game_play_actions(get(), actions.data(), actions.size()));
    }
    std::uint32_t throw_shells(Rng &rng) {
        return detail::value<std::uint32_t>(papan_game_throw, get(), rng.get());
    }
    // For a draw, the winner is std::nullopt or PAPAN_DRAW. The reason is a PAPAN_REASON_ value,
    // from PAPAN_REASON_RESIGNATION on.
    void declare(std::optional<std::int32_t> winner, std::uint32_t reason) {
        check(papan_game_declare(get(), winner.value_or(PAPAN_DRAW), reason));
    }
    void resume() { check(papan_game_resume(get())); }
    void undo() { check(papan_game_undo(get())); }
    void undo_moves(detail::Unsigned<std::size_t> count) {
        check(papan_game_undo_moves(get(), count));
    }
    // Each returns how many moves and throws went. With no player, it is whoever moved last.
    std::size_t undo_turn() {
        return detail::value<std::size_t>(papan_game_undo_turn, get(), PAPAN_LAST_MOVER);
    }
    std::size_t undo_turn(std::uint32_t player) {
        // The cast would turn the largest number into PAPAN_LAST_MOVER.
        if (player >= num_players()) throw Error(PAPAN_BAD_ARGUMENT, "there is no such player");
        return detail::value<std::size_t>(papan_game_undo_turn, get(),
                                          static_cast<std::int32_t>(player));
    }

    // The record.
    std::string start() const { return text(papan_game_start); }
    std::size_t num_moves() const { return value<std::size_t>(papan_game_num_moves); }
    std::vector<Action> actions() const { return list<Action>(papan_game_actions); }
    std::string history() const { return text(papan_game_history); }
    std::string whole_history() const { return text(papan_game_whole_history); }
    std::string last_move() const { return text(papan_game_last_move); }
    std::optional<Action> last_action() const {
        if (num_moves() == 0) return std::nullopt;
        return value<Action>(papan_game_last_action);
    }
    std::string tag(const std::string &name) const {
        return text(papan_game_tag, detail::c_str(name));
    }
    std::map<std::string, std::string> tags() const {
        std::map<std::string, std::string> all;
        for (std::size_t i = 0, count = value<std::size_t>(papan_game_num_tags); i < count; i++) {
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

    // The annotations. `n` is a number of moves, so 0 is before the first.
    std::string movetext() const { return text(papan_game_movetext); }
    std::string comment(detail::Unsigned<std::size_t> n) const {
        return text(papan_game_comment, n);
    }
    void set_comment(detail::Unsigned<std::size_t> n, const std::string &comment) {
        check(papan_game_set_comment(get(), n, detail::c_str(comment)));
    }
    std::vector<std::uint16_t> nags(detail::Unsigned<std::size_t> n) const {
        return list<std::uint16_t>(papan_game_nags, n);
    }
    void set_nags(detail::Unsigned<std::size_t> n, const std::vector<std::uint16_t> &nags) {
        check(papan_game_set_nags(get(), n, nags.data(), nags.size()));
    }
    std::vector<Game> variations(detail::Unsigned<std::size_t> n) const {
        std::vector<Game> all;
        for (std::size_t i = 0, count = value<std::size_t>(papan_game_num_variations, n); i < count;
             i++) {
            all.push_back(make(papan_game_variation, get(), n, i));
        }
        return all;
    }
    void add_variation(detail::Unsigned<std::size_t> n, const Game &other) {
        check(papan_game_add_variation(get(), n, other.get()));
    }
    void add_variation(detail::Unsigned<std::size_t> n, const std::string &moves) {
        check(papan_game_add_variation_moves(get(), n, detail::c_str(moves)));
    }
    void remove_variation(detail::Unsigned<std::size_t> n, detail::Unsigned<std::size_t> index) {
        check(papan_game_remove_variation(get(), n, index));
    }
    std::uint32_t first_move_number() const {
        return value<std::uint32_t>(papan_game_first_move_number);
    }
    void set_first_move_number(detail::Unsigned<std::uint32_t> number) {
        check(papan_game_set_first_move_number(get(), number));
    }

  private:
    using Handle = detail::Handle<papan_game, papan_game_free>;
    explicit Game(Handle handle) noexcept : handle_(std::move(handle)) {}

    template <class... Args> static Game make(Args... args) {
        return adopt(detail::value<papan_game *>(args...));
    }
    template <class T, class Function, class... Args>
    T value(Function function, Args... args) const {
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

} // namespace papan

#endif // PAPAN_GAME_HPP
