// Problems with the states that first come to mind. Each has a `size`, and a hash for the hand loop alone.
#pragma once

#include "hand_loop.hpp"
#include "problems.hpp"

#include <forage/random.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace bench {

struct Sized {
    int size = 0;

    friend std::istream& operator>>(std::istream& input, Sized& problem) { return input >> problem.size; }
};

/// Emits a copy of the state with one change.
void emit_changed(auto state, auto& emit, const auto& change) {
    change(state);
    emit(std::move(state), 1);
}

/// Every position that `size` boxes can be pushed to in a room of five by six.
struct Sokoban : Sized {
    using Cell = std::pair<int, int>;
    struct State {
        Cell player;
        std::set<Cell> boxes;
        bool operator==(const State&) const = default;
    };

    static std::size_t hand_hash(const State& at) { return hash_all(at.player, at.boxes); }
    static bool is_floor(Cell cell) { return cell.first >= 0 && cell.first < 5 && cell.second >= 0 && cell.second < 6; }
    static bool is_goal(const State& at) { return at.boxes.empty(); }

    State start() const {
        State first{{0, 0}, {}};
        for (int box = 0; box < size; ++box) {
            first.boxes.insert({1 + (box % 3), 1 + (box * 3 % 4)});
        }
        return first;
    }

    void successors(const State& at, auto&& emit) const {
        for (const Cell& way : {Cell{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
            const Cell next{at.player.first + way.first, at.player.second + way.second};
            const Cell beyond{next.first + way.first, next.second + way.second};
            const bool pushes = at.boxes.contains(next);
            if (is_floor(next) && (!pushes || (is_floor(beyond) && !at.boxes.contains(beyond)))) {
                emit_changed(at, emit, [&](State& after) {
                    after.player = next;
                    if (after.boxes.erase(next) != 0) {
                        after.boxes.insert(beyond);
                    }
                });
            }
        }
    }
};

/// The fewest moves that bring `size` cards of a whole deck home.
struct Freecell : Sized {
    struct Card {
        int rank, suit;
        auto operator<=>(const Card&) const = default;
    };
    struct State {
        std::vector<std::vector<Card>> piles;
        std::set<Card> cells;
        std::array<int, 4> home;
        bool operator==(const State&) const = default;
    };

    static std::size_t hand_hash(const State& at) {
        std::size_t seed = at.cells.size();
        const auto add = [&seed](const auto& cards) {
            for (const Card card : cards) {
                seed = (seed * 61) + static_cast<std::size_t>((4 * card.rank) + card.suit);
            }
            seed = (seed * 0x9e3779b97f4a7c15U) ^ seed >> 32U;
        };
        std::ranges::for_each(at.piles, add);
        add(at.cells);
        return seed;
    }

    bool is_goal(const State& at) const { return at.home[0] + at.home[1] + at.home[2] + at.home[3] >= size; }

    static State start() {
        std::vector<int> deck(52);
        std::iota(deck.begin(), deck.end(), 0);
        forage::Random{1}.shuffle(deck);
        State dealt{std::vector<std::vector<Card>>(8), {}, {}};
        for (std::size_t place = 0; place < deck.size(); ++place) {
            dealt.piles[place % 8].push_back({1 + (deck[place] / 4), deck[place] % 4});
        }
        return dealt;
    }

    void successors(const State& at, auto&& emit) const {
        const auto play = [&](Card card, const auto& lift) {
            if (at.home[card.suit] + 1 == card.rank) {
                emit_changed(at, emit, [&](State& after) { lift(after), ++after.home[card.suit]; });
            }
            if (at.cells.size() < 4 && !at.cells.contains(card)) {
                emit_changed(at, emit, [&](State& after) { lift(after), after.cells.insert(card); });
            }
            for (std::size_t pile = 0; pile < 8; ++pile) {
                const auto& cards = at.piles[pile];
                if (cards.empty() || (cards.back().rank == card.rank + 1 && (cards.back().suit + card.suit) % 2 == 1)) {
                    emit_changed(at, emit, [&](State& after) { lift(after), after.piles[pile].push_back(card); });
                }
            }
        };
        for (std::size_t pile = 0; pile < 8; ++pile) {
            if (!at.piles[pile].empty()) {
                play(at.piles[pile].back(), [pile](State& after) { after.piles[pile].pop_back(); });
            }
        }
        for (const Card card : at.cells) {
            play(card, [card](State& after) { after.cells.erase(card); });
        }
    }
};

/// Every state of `size` processes in a ring, which elect a leader over channels that may lose a message.
struct Election : Sized {
    struct Process {
        bool has_spoken;
        std::optional<int> greatest;
        std::deque<int> inbox;
        bool operator==(const Process&) const = default;
    };
    using State = std::vector<Process>;

    static std::size_t hand_hash(const State& ring) {
        std::size_t seed = 0;
        for (const Process& process : ring) {
            boost::hash_combine(seed, hash_all(process.has_spoken, process.greatest.value_or(-1), process.inbox));
        }
        return seed;
    }

    State start() const { return State(static_cast<std::size_t>(size)); }
    static bool is_goal(const State& ring) { return ring.empty(); }

    void successors(const State& ring, auto&& emit) const {
        for (int me = 0; me < size; ++me) {
            const auto send = [&](State& after, int id) { after[(me + 1) % size].inbox.push_back(id); };
            if (!ring[me].has_spoken) {
                emit_changed(ring, emit, [&](State& after) { after[me].has_spoken = true, send(after, size - me); });
            }
            if (!ring[me].inbox.empty()) {
                emit_changed(ring, emit, [&](State& after) { after[me].inbox.pop_front(); });
                emit_changed(ring, emit, [&](State& after) {
                    const int id = after[me].inbox.front();
                    after[me].inbox.pop_front();
                    if (id > after[me].greatest.value_or(size - me)) {
                        after[me].greatest = id;
                        send(after, id);
                    }
                });
            }
        }
    }
};

/// Every state of two-phase commit among `size` voters. A message names its sender, who is -1 for the leader.
struct Commit : Sized {
    enum class Vote { none, yes, no };
    struct State {
        std::vector<Vote> outcomes;
        std::map<int, Vote> sent;
        int counted;
        bool operator==(const State&) const = default;
    };

    static std::size_t hand_hash(const State& at) { return hash_all(at.outcomes, at.sent, at.counted); }
    State start() const { return {std::vector(static_cast<std::size_t>(size), Vote::none), {}, 0}; }
    static bool is_goal(const State& at) { return at.outcomes.empty(); }

    void successors(const State& at, auto&& emit) const {
        const auto decision = at.sent.find(-1);
        if (const auto vote = at.sent.find(at.counted); decision == at.sent.end() && vote != at.sent.end()) {
            emit_changed(at, emit, [&](State& after) {
                if (vote->second == Vote::no || ++after.counted == size) {
                    after.sent[-1] = vote->second;
                }
            });
        }
        for (int voter = 0; voter < size; ++voter) {
            if (!at.sent.contains(voter) && at.outcomes[voter] == Vote::none) {
                emit_changed(at, emit, [&](State& after) { after.sent[voter] = Vote::yes; });
                emit_changed(at, emit, [&](State& after) { after.sent[voter] = Vote::no; });
            }
            if (decision != at.sent.end() && at.outcomes[voter] == Vote::none) {
                emit_changed(at, emit, [&](State& after) { after.outcomes[voter] = decision->second; });
            }
        }
    }
};

/// Every way to stack `size` blocks on four places.
struct Blocks : Sized {
    using State = std::vector<std::vector<int>>;

    static bool is_goal(const State& places) { return places.empty(); }

    State start() const {
        State places(4);
        places[0].resize(static_cast<std::size_t>(size));
        std::iota(places[0].begin(), places[0].end(), 0);
        return places;
    }

    void successors(const State& places, auto&& emit) const {
        for (std::size_t move = 0; move < 16; ++move) {
            if (move / 4 != move % 4 && !places[move / 4].empty()) {
                emit_changed(places, emit, [move](State& after) {
                    after[move % 4].push_back(after[move / 4].back());
                    after[move / 4].pop_back();
                });
            }
        }
    }
};

/// Peg solitaire on a picture of five by six holes, until `size` more pegs are gone.
struct Pegs : Sized {
    using State = std::string;

    static State start() {
        return "########"
               "#oooooo#"
               "#oo.ooo#"
               "#oooooo#"
               "#oooooo#"
               "#oooooo#"
               "########";
    }
    bool is_goal(const State& board) const { return std::ranges::count(board, '.') > size; }

    void successors(const State& board, auto&& emit) const {
        for (std::size_t hole = board.find('.'); hole != State::npos; hole = board.find('.', hole + 1)) {
            for (const std::size_t jumped : {hole - 8, hole - 1, hole + 1, hole + 8}) {
                if (const std::size_t from = (2 * jumped) - hole; board[jumped] == 'o' && board[from] == 'o') {
                    emit_changed(board, emit,
                                 [&](State& after) { after[from] = after[jumped] = '.', after[hole] = 'o'; });
                }
            }
        }
    }
};

/// The 15-puzzle as a sequence of tiles.
template <class Tiles>
struct ListedFifteen {
    using State = Tiles;
    using Cost = int;
    State board{};

    State start() const { return board; }
    static bool is_goal(const State& tiles) { return std::ranges::is_sorted(tiles); }

    static int heuristic(const State& tiles) {
        int sum = 0;
        for (int cell = 0; cell < 16; ++cell) {
            sum += tiles[cell] == 0 ? 0 : Fifteen::distance(tiles[cell], cell);
        }
        return sum;
    }

    void successors(const State& tiles, auto&& emit) const {
        const auto blank = static_cast<int>(std::ranges::find(tiles, 0) - tiles.begin());
        for (const int cell : {blank - 4, blank - 1, blank + 1, blank + 4}) {
            if (cell >= 0 && cell < 16 && Fifteen::distance(cell, blank) == 1) {
                emit_changed(tiles, emit, [&](State& after) { std::swap(after[cell], after[blank]); });
            }
        }
    }

    friend std::istream& operator>>(std::istream& input, ListedFifteen& puzzle) {
        puzzle.board = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
        for (int& tile : puzzle.board) {
            input >> tile;
        }
        return input;
    }
};

} // namespace bench
