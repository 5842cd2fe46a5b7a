format: 1
profile: "2.10"
level: exact
deviations: {}
