"""Every departure, by topic. Within a topic the commoner mistakes come first."""

from tdauc.departures.catalogue import competing, existence, horizons, ranking, roles, uncertainty, weights

TOPICS = {
    "Ranking pairs": ranking.DEPARTURES,
    "Cases and controls": roles.DEPARTURES,
    "Weights": weights.DEPARTURES,
    "Competing risks and landmarks": competing.DEPARTURES,
    "Several horizons and their integral": horizons.DEPARTURES,
    "Standard errors": uncertainty.DEPARTURES,
    "When there is no answer": existence.DEPARTURES,
}
CATALOGUE = {departure.name: departure for topic in TOPICS.values() for departure in topic}
