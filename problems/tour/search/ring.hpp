#pragma once

// Local search where a leg costs the same both ways and hours do not matter, so that any stretch may be reversed.

#include <forage/random.hpp>
#include <forage/tour/search/neighbourhood.hpp>

#include <array>
#include <cstdint>

namespace forage::tour::detail {

/// The stops lie in a ring, which has no direction.
struct Ring {
    std::vector<std::uint16_t> stops, place_of;

    [[nodiscard]] std::size_t size() const { return stops.size(); }

    /// Returns the place that lies `steps` from another. There are at most `size()` steps.
    [[nodiscard]] std::size_t away(std::size_t place, std::size_t steps, bool is_forward) const {
        place += is_forward ? steps : size() - steps;
        return place < size() ? place : place - size();
    }

    [[nodiscard]] std::size_t beside(std::size_t stop, bool is_forward) const {
        return stops[away(place_of[stop], 1, is_forward)];
    }

    /// Reverses `length` stops that start at `head` and lead away from `tail`, or all the others if they are fewer.
    void flip(std::size_t tail, std::size_t head, std::size_t length) {
        const bool is_forward = beside(tail, true) == head;
        std::size_t left = is_forward ? place_of[head] : away(place_of[head], length - 1, false);
        if (2 * length > size()) {
            left = away(left, length, true);
            length = size() - length;
        }
        std::size_t right = away(left, length, true);
        for (; length >= 2; length -= 2, left = away(left, 1, true)) {
            right = away(right, 1, false);
            std::swap(stops[left], stops[right]);
            place_of[stops[left]] = static_cast<std::uint16_t>(left);
            place_of[stops[right]] = static_cast<std::uint16_t>(right);
        }
    }
};

/// Cut the leg from `tail` to `head`, and the ring is a path that starts at `head`. A flip reverses the first stops of
/// that path, which joins its head to another stop and makes a new head. A chain of flips is Lin and Kernighan's move.
struct Chain {
    static constexpr std::size_t longest = 12;

    struct Flip {
        std::uint16_t length, joined, new_head;
    };

    std::uint16_t tail = 0, head = 0, count = 0;
    std::array<Flip, longest> flips{};

    [[nodiscard]] std::size_t head_after(std::size_t done) const { return done == 0 ? head : flips[done - 1].new_head; }
};

/// A tour that does not come back is a ring whose leg from its end to stop 0 is too valuable to cut. If it may end
/// anywhere, its end is an extra stop that every stop reaches for nothing.
class RingProblem {
public:
    using State = Ring;
    using Move = Chain;

    RingProblem(const Instance& instance, const Neighbourhood& near, const Round& start)
        : instance_{&instance}, near_{&near}, neighbours_{near.after},
          end_{instance.end == anywhere ? instance.stops.size() : instance.end} {
        start_.stops.assign(start.begin(), start.end() - 1);
        if (instance.end == anywhere) {
            start_.stops.push_back(static_cast<std::uint16_t>(end_));
            for (std::vector<Neighbour>& list : neighbours_) {
                list.insert(list.begin(), {end_, 0});
            }
            neighbours_.emplace_back();
        }
        if (end_ != 0) {
            std::erase_if(neighbours_[0], [&](Neighbour other) { return other.stop == end_; });
            std::erase_if(neighbours_[end_], [&](Neighbour other) { return other.stop == 0; });
        }
        start_.place_of.resize(start_.size());
        for (std::size_t place = 0; place < start_.size(); ++place) {
            start_.place_of[start_.stops[place]] = static_cast<std::uint16_t>(place);
        }
    }

    [[nodiscard]] Round round_of(const Ring& ring) const {
        const bool is_forward = ring.beside(0, true) != end_;
        Round round{0};
        for (std::size_t stop = ring.beside(0, is_forward); stop != 0; stop = ring.beside(stop, is_forward)) {
            if (stop != end_) {
                round.push_back(stop);
            }
        }
        if (ends_at_a_stop(*instance_)) {
            round.push_back(end_);
        }
        round.push_back(0);
        return round;
    }

    [[nodiscard]] Ring random_state(Random& /*random*/) const { return start_; }
    [[nodiscard]] std::size_t place_count() const { return start_.size(); }

    [[nodiscard]] double score(const Ring& ring) const {
        double cost = 0;
        for (const std::size_t stop : ring.stops) {
            cost += leg(stop, ring.beside(stop, true));
        }
        return -cost;
    }

    /// A chain goes on only while the legs that it has cut cost more than those that it has added.
    void moves(const Ring& ring, std::size_t stop, auto&& offer) const {
        bool has_gained = false;
        const auto close = [&](const Path& path) {
            if (const double gain = path.gain - leg(path.head(), path.chain.tail); gain > 0) {
                has_gained = true;
                offer(path.chain, gain);
            }
        };
        for (const bool is_forward : {true, false}) {
            const Path cut{*this, ring, stop, is_forward};
            for (const Neighbour first : neighbours_[stop]) {
                if (first.cost >= cut.gain || has_gained) {
                    break;
                }
                if (const std::size_t index = cut.index_of(first.stop); cut.may_flip(index)) {
                    move_stretches(cut, index, first.cost, close);
                    Path path = cut;
                    path.flip(index);
                    close(path);
                    extend(path, close);
                }
            }
        }
    }

    void apply(Ring& ring, const Chain& chain) const {
        for (std::size_t done = 0; done < chain.count; ++done) {
            ring.flip(chain.tail, chain.head_after(done), chain.flips[done].length);
        }
    }

    void undo(Ring& ring, const Chain& chain) const {
        for (std::size_t done = chain.count; done > 0; --done) {
            ring.flip(chain.tail, chain.head_after(done), chain.flips[done - 1].length);
        }
    }

    void touched(const Ring& /*ring*/, const Chain& chain, auto&& touch) const {
        touch(chain.tail);
        touch(chain.head);
        for (std::size_t done = 0; done < chain.count; ++done) {
            touch(chain.flips[done].joined);
            touch(chain.flips[done].new_head);
        }
    }

    /// Puts three stretches in the opposite order, which no one chain undoes. This is the double bridge.
    void kick(const Ring& ring, Random& random, auto&& make) const {
        const std::size_t stop = random.below(ring.size());
        Path path{*this, ring, stop, random.below(2) == 0};
        std::array<std::size_t, 3> cuts{};
        for (std::size_t& cut : cuts) {
            cut = path.index_of(wander(stop, random));
        }
        std::ranges::sort(cuts);
        if (cuts[0] > 0 && cuts[0] < cuts[1] && cuts[1] < cuts[2]) {
            path.swap_stretches(cuts[0], cuts[1]);
            path.swap_stretches(cuts[1], cuts[2]);
            make(path.chain, path.gain - leg(path.head(), path.chain.tail));
        }
    }

private:
    /// This is the path that a chain would make of a ring, which stays as it is. Its head has index 0.
    struct Path {
        const RingProblem* problem;
        const Ring* ring;
        bool is_forward;
        Chain chain;
        double gain; ///< This leaves out the leg that closes the ring.

        Path(const RingProblem& owner, const Ring& whole, std::size_t head, bool leads_forward)
            : problem{&owner}, ring{&whole}, is_forward{leads_forward},
              chain{static_cast<std::uint16_t>(whole.beside(head, !leads_forward)), static_cast<std::uint16_t>(head)},
              gain{owner.leg(chain.tail, head)} {}

        [[nodiscard]] std::size_t head() const { return chain.head_after(chain.count); }
        [[nodiscard]] bool may_flip(std::size_t length) const { return length >= 2 && length + 1 < ring->size(); }

        [[nodiscard]] std::size_t index_of(std::size_t stop) const {
            const std::size_t there = ring->place_of[stop];
            const std::size_t here = ring->place_of[chain.head];
            std::size_t index = is_forward ? ring->away(there, here, false) : ring->away(here, there, false);
            for (std::size_t done = 0; done < chain.count; ++done) {
                index = flipped(index, chain.flips[done].length);
            }
            return index;
        }

        [[nodiscard]] std::size_t at(std::size_t index) const {
            for (std::size_t done = chain.count; done > 0; --done) {
                index = flipped(index, chain.flips[done - 1].length);
            }
            return ring->stops[ring->away(ring->place_of[chain.head], index, is_forward)];
        }

        void flip(std::size_t length) {
            const std::size_t joined = at(length);
            const std::size_t new_head = at(length - 1);
            add_flip(length, joined, new_head, problem->leg(joined, new_head) - problem->leg(head(), joined));
        }

        void add_flip(std::size_t length, std::size_t joined, std::size_t new_head, double its_gain) {
            gain += its_gain;
            chain.flips[chain.count++] = {static_cast<std::uint16_t>(length), static_cast<std::uint16_t>(joined),
                                          static_cast<std::uint16_t>(new_head)};
        }

        /// Puts the stretch from `middle` up to `end` before the one that leads up to `middle`.
        void swap_stretches(std::size_t middle, std::size_t end) {
            flip(middle);
            flip(end);
            flip(end - middle);
        }

        static std::size_t flipped(std::size_t index, std::size_t length) {
            return index < length ? length - 1 - index : index;
        }
    };

    [[nodiscard]] double leg(std::size_t one, std::size_t other) const {
        if (end_ != 0 && (one == end_ || other == end_)) [[unlikely]] {
            if (one == 0 || other == 0) {
                return -8 * near_->rounded(no_leg);
            }
            if (instance_->end == anywhere) {
                return 0;
            }
        }
        return near_->rounded(instance_->cost(one, other));
    }

    /// Adds one flip after another, each time the one that gains most. It cuts only legs of the ring itself.
    void extend(Path path, const auto& close) const {
        while (path.chain.count < Chain::longest) {
            Chain::Flip chosen{};
            double most = -unlimited;
            for (const Neighbour other : neighbours_[path.head()]) {
                if (other.cost >= path.gain) {
                    break;
                }
                if (const std::size_t index = path.index_of(other.stop); path.may_flip(index)) {
                    const std::size_t freed = path.at(index - 1);
                    const bool is_old =
                        path.ring->beside(freed, true) == other.stop || path.ring->beside(freed, false) == other.stop;
                    if (const double gain = is_old ? leg(freed, other.stop) - other.cost : most; gain > most) {
                        most = gain;
                        chosen = {static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(other.stop),
                                  static_cast<std::uint16_t>(freed)};
                    }
                }
            }
            if (chosen.length == 0) {
                return;
            }
            path.add_flip(chosen.length, chosen.joined, chosen.new_head, most);
            close(path);
        }
    }

    /// Joins the head to the stop at `index` and cuts the leg after that stop, which leaves a loop that a third
    /// exchange opens. No chain of gaining flips finds these two kinds of 3-opt move.
    void move_stretches(const Path& cut, std::size_t index, double cost, const auto& close) const {
        const std::size_t end = index + 1;
        const std::size_t loose = cut.at(end);
        const double gain = cut.gain - cost + leg(cut.at(index), loose);
        for (const Neighbour other : neighbours_[loose]) {
            if (other.cost >= gain) {
                break;
            }
            const std::size_t inside = cut.index_of(other.stop);
            const auto gains_with = [&](std::size_t freed) {
                return gain - other.cost + leg(other.stop, freed) > leg(freed, cut.chain.tail);
            };
            if (inside < index && gains_with(cut.at(inside + 1))) {
                Path path = cut;
                path.swap_stretches(inside + 1, end);
                close(path);
            }
            if (inside > 0 && inside < index && gains_with(cut.at(inside - 1))) {
                Path path = cut;
                for (const std::size_t length : {end, end - inside, end, inside}) {
                    path.flip(length);
                }
                close(path);
            }
        }
    }

    /// A random walk over neighbours ends near its start, though perhaps far along the ring.
    [[nodiscard]] std::size_t wander(std::size_t stop, Random& random) const {
        for (int step = 0; step < 30 && !neighbours_[stop].empty(); ++step) {
            const std::size_t next = neighbours_[stop][random.below(neighbours_[stop].size())].stop;
            stop = next == end_ && end_ != 0 ? stop : next;
        }
        return stop;
    }

    const Instance* instance_;
    const Neighbourhood* near_;
    std::vector<std::vector<Neighbour>> neighbours_;
    std::size_t end_;
    Ring start_;
};

} // namespace forage::tour::detail
