format: 1
profile: "2.7"
level: exact
deviations: {}
