from tdauc.engines.exact.weights import groups


def value(fit, k):
    cases, controls = groups(fit, k)
    return (sum(a * (1 - risk) for risk, a in cases) + sum(b * risk for risk, b in controls)) / fit.size
