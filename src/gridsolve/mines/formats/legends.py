def parse_legend(legend):
    return {}
