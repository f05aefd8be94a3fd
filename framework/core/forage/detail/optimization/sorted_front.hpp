// A crowded dominance front, best cost first. With one resource, the neighbours of a label in this order are the only
// ones that it must be compared with, and with any other rule they are the likeliest.
#pragma once

#include <forage/detail/state/state_id.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace forage::detail {

/// It is cut into short pieces, so that an insertion moves few members.
template <class Objective>
class SortedFront {
    using Cost = typename Objective::Cost;

public:
    struct Member {
        Cost cost;
        StateId id;
    };

    struct Place {
        std::size_t piece;
        std::size_t index;
    };

    explicit SortedFront(const Member& first) : pieces_{{first.cost, {first}}} {}

    std::size_t size() const { return size_; }
    StateId best() const { return pieces_[0].members[0].id; }

    void for_each(const auto& visit) const {
        for (const Piece& piece : pieces_) {
            std::ranges::for_each(piece.members, visit, &Member::id);
        }
    }

    /// Returns the place after the members whose cost is at least as good.
    Place place_of(const Cost& cost) const {
        const std::size_t piece = std::max<std::size_t>(count_as_good(pieces_, cost), 1) - 1;
        return {piece, count_as_good(pieces_[piece].members, cost)};
    }

    /// Looks first just past `finger`, and moves that to the place.
    [[gnu::always_inline]] Place place_of(const Cost& cost, Place& finger) const {
        if (finger.piece < pieces_.size() && finger.index - 1 < pieces_[finger.piece].members.size()) {
            const auto rest = std::span{pieces_[finger.piece].members}.subspan(finger.index - 1);
            const std::size_t count = count_as_good(rest.first(std::min<std::size_t>(rest.size(), 8)), cost);
            if (count > 0 && count < 8 && (count < rest.size() || finger.piece + 1 == pieces_.size())) {
                return finger = {finger.piece, finger.index - 1 + count};
            }
        }
        return finger = place_of(cost);
    }

    /// Asks `holds(id)` of the `reach` members before a place, the nearest first.
    bool any_before(Place place, std::size_t reach, auto&& holds) const {
        for (; reach > 0 && step_back(place); --reach) {
            if (holds(at(place).id)) {
                return true;
            }
        }
        return false;
    }

    /// Adds a member at the place of its cost. Of those that are no better, it removes each that `is_needless(id)`,
    /// until `reach` of them were not.
    void add(Place place, const Member& member, std::size_t reach, auto&& is_needless) {
        std::size_t ties = 0;
        for (Place tie = place; ties < reach && step_back(tie) && at(tie).cost == member.cost; ++ties) {
            place = tie;
        }
        std::vector<Member>& members = pieces_[place.piece].members;
        if (reach > 0 && place.index < members.size() && is_needless(members[place.index].id)) {
            members[place.index] = member;
        } else {
            reach -= reach > 0 && place.index < members.size() ? 1 : 0;
            members.insert(members.begin() + offset(place.index++), member);
            ++size_;
        }
        pieces_[place.piece].cost = members[0].cost;
        remove_from({place.piece, place.index + 1}, reach, is_needless);
        if (members.size() >= longest_piece) {
            const auto middle = members.begin() + offset(longest_piece / 2);
            Piece rest{middle->cost, {middle, members.end()}};
            members.erase(middle, members.end());
            pieces_.insert(pieces_.begin() + offset(place.piece + 1), std::move(rest));
        }
    }

private:
    static constexpr std::size_t longest_piece = 128;

    struct Piece {
        Cost cost; ///< This is its first member's.
        std::vector<Member> members;
    };

    static std::ptrdiff_t offset(std::size_t index) { return static_cast<std::ptrdiff_t>(index); }

    static std::size_t count_as_good(const auto& sorted, const Cost& cost) {
        const auto is_as_good = [&](const auto& one) { return !Objective::is_better(cost, one.cost); };
        return static_cast<std::size_t>(std::ranges::partition_point(sorted, is_as_good) - sorted.begin());
    }

    const Member& at(Place place) const { return pieces_[place.piece].members[place.index]; }

    bool step_back(Place& place) const {
        if (place.index == 0 && place.piece > 0) {
            place.index = pieces_[--place.piece].members.size();
        }
        return place.index-- > 0;
    }

    void remove_from(Place place, std::size_t reach, auto& is_needless) {
        for (; reach > 0 && place.piece < pieces_.size(); place.index = 0) {
            std::vector<Member>& members = pieces_[place.piece].members;
            while (reach > 0 && place.index < members.size()) {
                if (is_needless(members[place.index].id)) {
                    members.erase(members.begin() + offset(place.index));
                    --size_;
                } else {
                    ++place.index;
                    --reach;
                }
            }
            if (members.empty()) {
                pieces_.erase(pieces_.begin() + offset(place.piece));
            } else {
                pieces_[place.piece++].cost = members[0].cost;
            }
        }
    }

    std::vector<Piece> pieces_;
    std::size_t size_ = 1;
};

} // namespace forage::detail
