#include <forage/tour/search/neighbourhood.hpp>
#include <forage/tour/search/spanning_tree.hpp>

#include <array>
#include <cmath>
#include <stdexcept>

namespace forage::tour::detail {
namespace {

/// Keeps the stops that are offered with the least remoteness.
class Nearest {
public:
    explicit Nearest(std::size_t room) : kept_(room, {0, unlimited}) {}

    void offer(std::size_t stop, double remoteness) {
        if (remoteness < kept_.back().cost) {
            kept_.pop_back();
            kept_.insert(std::ranges::upper_bound(kept_, remoteness, {}, &Neighbour::cost), {stop, remoteness});
        }
    }

    void add_to(std::vector<Neighbour>& list) const {
        std::ranges::copy_if(kept_, std::back_inserter(list), [](Neighbour near) { return near.cost != unlimited; });
    }

private:
    std::vector<Neighbour> kept_;
};

class NeighbourFinder {
public:
    NeighbourFinder(const Instance& instance, Allowance& allowance)
        : instance_{&instance}, allowance_{&allowance}, count_{instance.stops.size()},
          hours_matter_{hours_matter(instance)} {}

    std::optional<Neighbourhood> find() {
        found_.after.resize(count_);
        found_.before.resize(count_);
        if (!grow_spanning_tree()) {
            return std::nullopt;
        }
        for (std::size_t stop = 0; stop < count_; ++stop) {
            if (!allowance_->may_go_on()) {
                return std::nullopt;
            }
            add_nearest(stop, true, found_.after[stop]);
            if (found_.is_symmetric && !hours_matter_) {
                found_.before[stop] = found_.after[stop];
            } else {
                add_nearest(stop, false, found_.before[stop]);
            }
        }
        choose_grid();
        return std::move(found_);
    }

private:
    /// A leg that always means a wait is less promising than its cost says (Vidal, Crainic, Gendreau and Prins).
    [[nodiscard]] double remoteness(std::size_t from, std::size_t to) const {
        const double cost = instance_->cost(from, to);
        if (!hours_matter_ || cost == no_leg) {
            return cost;
        }
        const Stop& tail = instance_->stops[from];
        const double time = leg_time(*instance_, from, cost);
        if (tail.opens + time > closing_in_round(*instance_, to) + grace) {
            return unlimited;
        }
        const double wait = instance_->stops[to].opens - time - (from == 0 ? tail.opens : tail.closes);
        return cost + (0.2 * instance_->speed * std::max(wait, 0.0));
    }

    /// The nearest in each quadrant lead out of a cluster, which the nearest of all may not.
    void add_nearest(std::size_t stop, bool is_after, std::vector<Neighbour>& list) {
        const std::optional<Point> here = instance_->stops[stop].place;
        Nearest of_all{here ? 6U : 10U};
        std::array of_quadrant{Nearest{2}, Nearest{2}, Nearest{2}, Nearest{2}};
        // Each stop starts elsewhere, so that ties do not always favour the same few.
        for (std::size_t step = 1; step < count_; ++step) {
            const std::size_t other = stop + step - (stop + step < count_ ? 0 : count_);
            const double how_far = is_after ? remoteness(stop, other) : remoteness(other, stop);
            if (is_after && how_far == unlimited && instance_->cost(stop, other) != no_leg) {
                ++found_.late_legs;
            }
            of_all.offer(other, how_far);
            if (const std::optional<Point>& there = instance_->stops[other].place; here && there) {
                of_quadrant[(there->x > here->x ? 1U : 0U) + (there->y > here->y ? 2U : 0U)].offer(other, how_far);
            }
        }
        of_all.add_to(list);
        for (const Nearest& nearest : of_quadrant) {
            nearest.add_to(list);
        }
        for (Neighbour& near : list) {
            near.cost = is_after ? instance_->cost(stop, near.stop) : instance_->cost(near.stop, stop);
        }
        std::ranges::sort(list, {}, [](Neighbour near) { return std::pair{near.cost, near.stop}; });
        list.erase(std::ranges::unique(list, {}, &Neighbour::stop).begin(), list.end());
    }

    /// A tour holds a spanning tree, so Prim's is a bound. Its legs also join the clusters of a matrix.
    bool grow_spanning_tree() {
        const auto tree = spanning_tree(0, count_, *allowance_,
                                        [this](std::size_t one, std::size_t other) { return cheaper_way(one, other); });
        for (const Link& link : tree.value_or(std::vector<Link>{})) {
            found_.bound += link.cost;
            add_leg(link.stop, link.nearest);
            add_leg(link.nearest, link.stop);
        }
        return tree.has_value();
    }

    double cheaper_way(std::size_t one, std::size_t other) {
        const double there = instance_->cost(one, other);
        if (!(there >= 0)) {
            throw std::invalid_argument{"a tour needs costs from 0"};
        }
        const double back = instance_->costs.empty() ? there : instance_->cost(other, one);
        found_.is_symmetric = found_.is_symmetric && there == back;
        return std::min(there, back);
    }

    void add_leg(std::size_t from, std::size_t to) {
        constexpr std::size_t most = 6; // Where all legs cost the same, the tree is a star.
        if (remoteness(from, to) != unlimited && found_.after[from].size() < most && found_.before[to].size() < most) {
            found_.after[from].push_back({to, 0});
            found_.before[to].push_back({from, 0});
        }
    }

    void choose_grid() {
        std::vector<double> costs;
        for (const std::vector<Neighbour>& list : found_.after) {
            const auto first = std::ranges::find_if(list, [](Neighbour near) { return near.cost > 0; });
            if (first != list.end()) {
                costs.push_back(first->cost);
            }
        }
        std::ranges::sort(costs);
        found_.typical_cost = costs.empty() ? 1 : std::max(costs[costs.size() / 2], 1e-100);
        found_.grid = std::ldexp(1, std::ilogb(found_.typical_cost) - 14);
        for (auto* lists : {&found_.after, &found_.before}) {
            for (std::vector<Neighbour>& list : *lists) {
                std::ranges::for_each(list, [&](Neighbour& near) { near.cost = found_.rounded(near.cost); });
            }
        }
    }

    const Instance* instance_;
    Allowance* allowance_;
    std::size_t count_;
    bool hours_matter_;
    Neighbourhood found_;
};

} // namespace

std::optional<Neighbourhood> find_neighbours(const Instance& instance, Allowance& allowance) {
    return NeighbourFinder{instance, allowance}.find();
}

} // namespace forage::tour::detail
