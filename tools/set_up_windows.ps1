# Installs what Diagator needs on Windows. run.cmd calls it, with PATH already widened.
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'  # a progress bar floods a screen reader
$root = Split-Path -Parent $PSScriptRoot
$venv = Join-Path $root '.venv'
Set-Location -LiteralPath $root

function Install-WithWinget([string]$id) {
    if (Get-Command winget -ErrorAction SilentlyContinue) {
        Write-Host "Installing $id"
        winget install --exact --id $id --source winget --silent --accept-package-agreements --accept-source-agreements | Out-Host
        $env:PATH += ';' + [Environment]::GetEnvironmentVariable('PATH', 'User')
    }
}

function Install-Program([string]$command, [string]$id) {
    if (-not (Get-Command $command -ErrorAction SilentlyContinue)) { Install-WithWinget $id }
    $found = Get-Command $command -ErrorAction SilentlyContinue | Select-Object -First 1
    if (-not $found) { Write-Warning "Could not install it with: winget install $id" }
    $found
}

# Tesseract's installer leaves out Thai, and only an administrator can add to its folder.
function Add-Thai([string]$tesseract) {
    $tessdata = Join-Path $venv 'tessdata'
    $thai = Join-Path $tessdata 'tha.traineddata'
    if (Test-Path -LiteralPath $thai) { return }
    Copy-Item -LiteralPath (Join-Path (Split-Path -Parent $tesseract) 'tessdata') -Destination $venv -Recurse -Force
    $source = 'https://github.com/tesseract-ocr/tessdata_fast/raw/4.1.0/tha.traineddata'
    (New-Object Net.WebClient).DownloadFile($source, "$thai.part")  # Invoke-WebRequest takes [ ] in a path for wildcards
    Move-Item -LiteralPath "$thai.part" -Destination $thai -Force
}

function Add-StartMenuEntry {
    $files = New-Object -ComObject Scripting.FileSystemObject
    $path = Join-Path $files.GetFolder([Environment]::GetFolderPath('Programs')).ShortPath 'Diagator.lnk'
    $shortcut = (New-Object -ComObject WScript.Shell).CreateShortcut($path)
    # WScript.Shell refuses letters outside the code page, such as a Thai user's name. Short names have none.
    $shortcut.TargetPath = $files.GetFile((Join-Path $root 'run.cmd')).ShortPath
    $shortcut.Description = 'Read a diagram by ear'
    $shortcut.WindowStyle = 7  # the console stays minimised, so the window gets the focus
    $shortcut.Save()
}

if (-not (Install-Program uv 'astral-sh.uv')) { exit 1 }
$tesseract = Install-Program tesseract 'UB-Mannheim.TesseractOCR'
$null = Install-Program dot 'Graphviz.Graphviz'
# ONNX Runtime needs Microsoft's C++ library, which neither Windows nor its wheel carries.
if (-not (Test-Path -LiteralPath (Join-Path $env:SystemRoot 'System32\msvcp140_atomic_wait.dll'))) {
    Install-WithWinget 'Microsoft.VCRedist.2015+.x64'
}

Write-Host "Installing Python packages into $venv"
if (-not (Test-Path -LiteralPath (Join-Path $venv 'Scripts\python.exe'))) {
    uv venv --quiet --clear --python '>=3.11,<3.15' $venv  # every locked package has a wheel for these
}
uv pip install --quiet --compile-bytecode --python $venv --editable . --constraints requirements.lock
if ($LASTEXITCODE) { exit 1 }

try { Add-StartMenuEntry } catch { Write-Warning "Diagator could not be added to the Start menu: $_" }
try {
    if (-not $tesseract) { throw 'Tesseract is not installed.' }
    Add-Thai $tesseract.Source
} catch {
    # Saved graphs still open. With no copies below, the next start tries again.
    Write-Warning "Pictures cannot be read yet: $_"
    exit 0
}
Copy-Item requirements.lock (Join-Path $venv 'requirements.lock')
Copy-Item pyproject.toml (Join-Path $venv 'installed.toml')
