synthConfig:
  format: helm
  chartName: notes
  chartVersion: 1.0.0
