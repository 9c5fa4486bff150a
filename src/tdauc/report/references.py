"""The papers that a report's methods cite."""

from collections.abc import Iterable
from typing import NamedTuple

PAPERS = {
    "Austin and Steyerberg 2019": "Austin PC, Steyerberg EW. The Integrated Calibration Index (ICI) and "
    "related metrics for quantifying the calibration of logistic regression models. Stat Med "
    "2019;38:4051–4065.",
    "Blanche et al. 2013": "Blanche P, Dartigues JF, Jacqmin-Gadda H. Estimating and comparing "
    "time-dependent areas under receiver operating characteristic curves for censored event times with "
    "competing risks. Stat Med 2013;32:5381–5397.",
    "DeLong et al. 1988": "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more "
    "correlated receiver operating characteristic curves: a nonparametric approach. Biometrics "
    "1988;44:837–845.",
    "Graf et al. 1999": "Graf E, Schmoor C, Sauerbrei W, Schumacher M. Assessment and comparison of "
    "prognostic classification schemes for survival data. Stat Med 1999;18:2529–2545.",
    "Hanley and McNeil 1982": "Hanley JA, McNeil BJ. The meaning and use of the area under a receiver "
    "operating characteristic (ROC) curve. Radiology 1982;143:29–36.",
    "Harrell et al. 1982": "Harrell FE, Califf RM, Pryor DB, Lee KL, Rosati RA. Evaluating the yield of "
    "medical tests. JAMA 1982;247:2543–2546.",
    "Heagerty and Zheng 2005": "Heagerty PJ, Zheng Y. Survival model predictive accuracy and ROC curves. "
    "Biometrics 2005;61:92–105.",
    "Kattan and Gerds 2018": "Kattan MW, Gerds TA. The index of prediction accuracy: an intuitive measure "
    "useful for evaluating risk prediction models. Diagn Progn Res 2018;2:7.",
    "Uno et al. 2007": "Uno H, Cai T, Tian L, Wei LJ. Evaluating prediction rules for t-year survivors with "
    "censored regression models. J Am Stat Assoc 2007;102:527–537.",
    "Uno et al. 2011": "Uno H, Cai T, Pencina MJ, D'Agostino RB, Wei LJ. On the C-statistics for evaluating "
    "overall adequacy of risk prediction procedures with censored survival data. Stat Med "
    "2011;30:1105–1117.",
    "van Geloven et al. 2022": "van Geloven N, Giardiello D, Bonneville EF, et al. Validation of prediction "
    "models in the presence of competing risks: a guide through modern methods. BMJ 2022;377:e069249.",
    "Vickers and Elkin 2006": "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating "
    "prediction models. Med Decis Making 2006;26:565–574.",
    "Wilson 1927": "Wilson EB. Probable inference, the law of succession, and statistical inference. J Am "
    "Stat Assoc 1927;22:209–212.",
}


class Methods(NamedTuple):
    paragraphs: list[str]
    references: list[str]

    def text(self) -> str:
        return "\n\n".join(filter(None, [*self.paragraphs, "\n".join(self.references)]))


class Citations:
    """Words each citation, and remembers it for the list of references."""

    def __init__(self) -> None:
        self.cited: set[str] = set()

    def __call__(self, *papers: str) -> str:
        self.cited.update(papers)
        return f" ({'; '.join(papers)})" if papers else ""

    def beneath(self, *paragraphs: Iterable[str]) -> Methods:
        """These paragraphs of sentences, with the references that they cite."""
        joined = [" ".join(sentences) for sentences in paragraphs]
        return Methods(joined, [PAPERS[paper] for paper in sorted(self.cited, key=str.lower)])
