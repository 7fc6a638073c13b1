name: satcheck
description: Builds satcheck, annotates the shapes that collide, and keeps the SARIF and HTML reports.

inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  options:
    description: Options for satcheck. Spaces and lines part them, quotes keep words together, and nothing is expanded.
    default: ''
  name:
    description: The name of the artifact, and the category in code scanning. Each use in a workflow needs its own.
    default: satcheck
  code-scanning:
    description: With true, the findings also go to code scanning, which needs the permission to write security-events.
    default: 'false'

outputs:
  status:
    description: 0 for no finding, 1 for findings, and 2 for an error.
    value: ${{ steps.check.outputs.status }}
  sarif:
    description: The path of the SARIF report, if one was written.
    value: ${{ steps.check.outputs.sarif }}
  html:
    description: The path of the HTML report, if one was written.
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    - id: check
      name: Build and run satcheck
      shell: bash
      run: '"$GITHUB_ACTION_PATH/check"'
      env:
        SATCHECK_PATHS: ${{ inputs.paths }}
        SATCHECK_OPTIONS: ${{ inputs.options }}
    - name: Keep the reports
      if: ${{ !cancelled() && (steps.check.outputs.sarif || steps.check.outputs.html) }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: |
          ${{ steps.check.outputs.sarif }}
          ${{ steps.check.outputs.html }}
    - name: Send the findings to code scanning
      if: ${{ !cancelled() && steps.check.outputs.sarif && inputs.code-scanning == 'true' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: ${{ inputs.name }}
