# Writes survival_long.csv, msdata.csv and concordance.json. From this folder: Rscript make.R
library(survival)
library(mstate)

# Eight subjects who start well. Each time is that of the event, or of the last contact.
wide <- data.frame(
  id        = letters[1:8],
  score     = c(8, 6, 3, 5, 7, 2, 4, 1),
  ill_time  = c(1, 2, 2, 3, 4, 8, 6, 1),
  ill       = c(1, 0, 1, 0, 1, 0, 0, 1),
  dead_time = c(3, 2, 9, 3, 7, 8, 6, 2),
  dead      = c(1, 1, 0, 0, 1, 0, 1, 0)
)

long <- tmerge(wide[c("id", "score")], wide, id = id,
               dead = event(dead_time, dead), ill = event(ill_time, ill))
long$event <- factor(long$ill + 2 * long$dead, 0:2, c("censor", "ill", "dead"))
long$istate <- survcheck(Surv(tstart, tstop, event) ~ 1, long, id = id, istate0 = "well")$istate
write.csv(long[c("id", "tstart", "tstop", "event", "istate", "score")], "survival_long.csv")

msdata <- msprep(time = c(NA, "ill_time", "dead_time"), status = c(NA, "ill", "dead"), data = wide,
                 trans = trans.illdeath(c("well", "ill", "dead")), id = "id", keep = "score")
write.csv(msdata, "msdata.csv")

uno <- function(file, status, score, ymax) {
  cohort <- read.csv(file)
  outcome <- Surv(cohort$time, cohort[[status]])
  value <- function(limit) {
    concordance(outcome ~ cohort[[score]], timewt = "n/G2", reverse = TRUE, ymax = limit)$concordance
  }
  jsonlite::toJSON(auto_unbox = TRUE, digits = NA, list(
    cohort = sub(".csv", "", basename(file), fixed = TRUE),
    source = paste("survival::concordance", packageVersion("survival")),
    status = status, score = score, ymax = ymax, concordance = sapply(ymax, value)
  ))
}
entries <- c(
  uno("simulated.csv", "any_event", "risk_a", c(0.5, 1, 2, 3)),
  uno("../../src/tdauc/datasets/pbc.csv", "death", "mayo", c(1000.5, 1434, 1826.25, 3000.5)),
  uno("../../src/tdauc/datasets/mgus2.csv", "any_event", "age", c(12, 60, 120.5, 240))
)
writeLines(c("[", paste(entries, collapse = ",\n"), "]"), "concordance.json")
