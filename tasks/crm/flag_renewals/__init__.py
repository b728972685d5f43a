"""Flag the renewals that usage, tickets and departures put at risk."""
